package io.spsync.sql.postgres;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.LockNumber;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;

/**
 * The extension pgvector. Only changes of schema name it: rows are sent as arrays, which a vector column takes.
 *
 * @param schema where it is installed, which need not be on the search path
 */
record PgVector(String schema) {
    /** Of an index on vectors of half precision. */
    static final int MAX_DIMENSIONS = 4000;

    /** Where a connection that is given no vector takes it to be. */
    static final PgVector UNUSED = new PgVector("public");

    private static final int MAX_AT_FULL_PRECISION = 2000;
    private static final String NAME = "vector";

    /** Creates the extension if it is missing. */
    static PgVector in(Session session) throws SQLException {
        Optional<PgVector> found = find(session);
        if (found.isPresent()) {
            return found.get();
        }
        createUncommitted(session);
        session.connection().setAutoCommit(true);
        return find(session).orElseThrow();
    }

    /** Hosted servers have rules of their own for who may create it, so only a try that is rolled back can tell. */
    static void checkObtainable(Session session) throws SQLException {
        if (find(session).isEmpty()) {
            createUncommitted(session);
            session.connection().rollback();
        }
    }

    private static void createUncommitted(Session session) throws SQLException {
        session.connection().setAutoCommit(false);
        session.execute(session.dialect().beginWrite());
        session.execute(Sql.of("SELECT pg_advisory_xact_lock(?)", LockNumber.of("extension " + NAME)));
        try {
            session.execute(Sql.of("CREATE EXTENSION IF NOT EXISTS " + NAME));
        } catch (SQLException failure) {
            if (!Set.of("42501", "0A000", "58P01", "3F000").contains(String.valueOf(failure.getSQLState()))) {
                throw failure;
            }
            throw SyncException.refused(
                    "The database lacks the extension pgvector, and SPSync could not create it (SQLSTATE "
                            + failure.getSQLState() + ").",
                    "Install pgvector on the server (on Azure, add vector to azure.extensions), then have an"
                            + " administrator run CREATE EXTENSION vector in this database.");
        }
    }

    static String bareType(Column vector) {
        return vector.dimensions() == 0 ? NAME : NAME + "(" + vector.dimensions() + ")";
    }

    /** @param stored the column's type now, with or without a schema */
    static boolean hasOtherSize(Column column, String stored) {
        return column.use() == Column.Use.VECTOR && !stored.endsWith(bareType(column));
    }

    String type(Column vector) {
        return own(bareType(vector));
    }

    String createIndex(String quotedTable, Column vector) {
        String key = vector.dimensions() <= MAX_AT_FULL_PRECISION
                ? Sql.quote(vector) + " " + own("vector_cosine_ops")
                : "(" + Sql.quote(vector) + "::" + own("halfvec(" + vector.dimensions() + ")") + ") "
                        + own("halfvec_cosine_ops");
        return "CREATE INDEX ON " + quotedTable + " USING hnsw (" + key + ")";
    }

    private String own(String name) {
        return Sql.quote(schema) + "." + name;
    }

    private static Optional<PgVector> find(Session session) throws SQLException {
        Sql query = Sql.of(
                "SELECT nspname FROM pg_catalog.pg_extension JOIN pg_catalog.pg_namespace n ON n.oid = extnamespace WHERE extname = ?",
                NAME);
        return session.list(query, row -> new PgVector(row.getString(1))).stream()
                .findAny();
    }
}

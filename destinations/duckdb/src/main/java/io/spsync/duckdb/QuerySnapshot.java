package io.spsync.duckdb;

import io.spsync.core.destination.Destination;
import io.spsync.core.query.QueryLimits;
import io.spsync.core.query.QueryResult;
import io.spsync.core.query.QueryScope;
import io.spsync.jdbc.Pool;
import io.spsync.jdbc.QueryRows;
import io.spsync.jdbc.QueryText;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import io.spsync.sqltext.SqlFault;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.duckdb.DuckDBDriver;

/**
 * A private database for one query. It copies what the scope shows of the tables that the query names, lets go of the
 * file, and turns off all access to files for good. Only then does the query run.
 */
final class QuerySnapshot implements AutoCloseable {
    /** Others change settings, write logs or run SQL of their own. */
    static final List<String> TABLE_FUNCTIONS = List.of("unnest", "range", "generate_series", "json_each", "json_tree");

    /** DuckDB serializes only a SELECT. */
    private static final String PARSE = """
            WITH parsed AS (SELECT json_serialize_sql(?::VARCHAR) AS tree)
            SELECT tree ->> 'error_message', json_array_length(tree -> 'statements'),
              (SELECT list(lower(node.value ->> '$.function.function_name')) FROM json_tree(tree) node
               WHERE node.type = 'OBJECT' AND (node.value ->> 'type') = 'TABLE_FUNCTION')
            FROM parsed
            """;

    private final Session session;

    QuerySnapshot(Path folder) throws SQLException {
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "autoinstall_known_extensions",
                "false",
                "autoload_known_extensions",
                "false",
                "allow_community_extensions",
                "false",
                "allow_persistent_secrets",
                "false",
                "memory_limit",
                "1GB",
                "threads",
                "2",
                "temp_directory",
                folder.resolve("spill").toString(),
                "max_temp_directory_size",
                "8GB",
                DuckDBDriver.JDBC_STREAM_RESULTS,
                "true"));
        session = new Session(new DuckDBDriver().connect("jdbc:duckdb:", settings), new DuckDbDialect("main"));
    }

    QueryResult run(QueryProcess.Request request) {
        try {
            session.query(Sql.of(PARSE, request.sql()), QuerySnapshot::judge);
            copy(request);
            session.set("SET TimeZone = 'UTC'");
            session.set("SET enable_external_access = false");
            session.set("SET lock_configuration = true");
            session.set("BEGIN TRANSACTION READ ONLY");
            QueryRows rows = new QueryRows(request.limits());
            session.query(Sql.of(request.sql()), rows::add);
            return rows.result(List.of());
        } catch (SQLException failure) {
            throw DuckDbErrors.diagnose(failure).fault() == SqlFault.OVERLOADED
                    ? QueryLimits.tooLarge()
                    : QueryText.refused(failure.getMessage());
        }
    }

    @Override
    public void close() {
        Pool.discard(session.connection());
    }

    private static boolean judge(ResultSet parsed) throws SQLException {
        parsed.next();
        String error = parsed.getString(1);
        if (error != null) {
            throw QueryText.refused(error.contains("serialized") ? "it is not a SELECT." : error + ".");
        }
        if (parsed.getInt(2) != 1) {
            throw QueryText.severalStatements();
        }
        Array functions = parsed.getArray(3);
        for (Object name : functions == null ? new Object[0] : (Object[]) functions.getArray()) {
            if (!TABLE_FUNCTIONS.contains(String.valueOf(name))) {
                throw QueryText.refused("it calls the table function " + name + ", which is not allowed.");
            }
        }
        return true;
    }

    private void copy(QueryProcess.Request request) throws SQLException {
        Path file = Path.of(request.file());
        Destination.Lock reading = Readers.announce(file);
        try {
            try {
                session.set(
                        "ATTACH " + Instance.literal(file) + " AS " + Instance.CATALOG + " (TYPE duckdb, READ_ONLY)");
            } catch (SQLException failure) {
                throw DuckDbErrors.diagnose(failure).toException("open the destination", request.file());
            }
            for (QueryScope.Shown table : request.scope().tables()) {
                session.set("CREATE TABLE " + Sql.quote(table.name()) + " AS "
                        + QueryText.select(
                                request.scope(), table, Instance.CATALOG + "." + Sql.quote(request.schema())));
            }
            session.set("DETACH " + Instance.CATALOG);
        } finally {
            reading.close();
        }
    }
}

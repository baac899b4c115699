package io.spsync.sql.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.jdbc.CommonSql;
import io.spsync.jdbc.Loader;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/**
 * New rows go in by binary COPY. Rows to merge are staged as one binary array per column: unlike a temporary table,
 * that needs no privilege and no further round trip, and leaves no dead rows in the catalog.
 */
final class PostgresLoader implements Loader {
    private static final byte[] COPY_HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);

    /** Sent in pieces of this size, so that the server stores one while the next is encoded. */
    private static final int CHUNK_BYTES = 64 << 10;

    @Override
    public void insert(Session session, Table table, List<Row> rows) throws SQLException {
        if (table.columns().stream().anyMatch(PostgresArrays::isArray)) {
            upsert(session, table, rows);
            return;
        }
        DataType[] types = table.columns().stream().map(Column::type).toArray(DataType[]::new);
        CopyIn copy = session.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY " + session.dialect().tableName(table.name()) + " (" + Sql.names(table.columns())
                        + ") FROM STDIN (FORMAT binary)");
        BinaryBuffer buffer = new BinaryBuffer(2 * CHUNK_BYTES);
        buffer.room(COPY_HEADER.length).put(COPY_HEADER);
        for (Row row : rows) {
            encode(row, types, buffer);
            if (buffer.size() >= CHUNK_BYTES) {
                copy.writeToCopy(buffer.bytes(), 0, buffer.size());
                buffer.clear();
            }
        }
        buffer.room(2).putShort((short) -1);
        copy.writeToCopy(buffer.bytes(), 0, buffer.size());
        copy.endCopy();
    }

    /** Writers that share a table lock its rows in key order, and so do not deadlock. */
    @Override
    public void upsert(Session session, Table table, List<Row> rows) throws SQLException {
        session.execute(staged(
                table.columns(),
                rows,
                source -> CommonSql.insertInto(session.dialect(), table) + " SELECT * FROM " + source + " ORDER BY "
                        + Sql.names(table.key()) + CommonSql.onConflict(table)));
    }

    @Override
    public void patch(Session session, Table table, List<Row> rows) throws SQLException {
        session.execute(
                staged(table.columns(), rows, source -> CommonSql.updateFrom(session.dialect(), table, source)));
    }

    @Override
    public void delete(Session session, Table table, List<Row> prefixes) throws SQLException {
        List<Column> prefix = Sql.prefixColumns(table, prefixes);
        session.execute(
                staged(prefix, prefixes, source -> CommonSql.deleteUsing(session.dialect(), table, prefix, source)));
    }

    /** OFFSET 0 keeps the planner to one index lookup per prefix. */
    @Override
    public List<Row> read(Session session, Table table, List<Row> prefixes) throws SQLException {
        List<Column> prefix = Sql.prefixColumns(table, prefixes);
        String lookup = CommonSql.select(session.dialect(), table) + " WHERE " + CommonSql.matching(prefix);
        return session.rows(
                staged(
                        prefix,
                        prefixes,
                        source -> "SELECT r.* FROM " + source + ", LATERAL (" + lookup + " OFFSET 0) r"),
                table);
    }

    private static void encode(Row row, DataType[] types, BinaryBuffer buffer) {
        buffer.room(2).putShort((short) types.length);
        for (int i = 0; i < types.length; i++) {
            buffer.field(types[i], row.get(i));
        }
    }

    /** The statement is given the rows as a relation named {@code s}. */
    private static Sql staged(List<Column> columns, List<Row> rows, UnaryOperator<String> statement) {
        List<Object> arrays = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            arrays.add(new ColumnArray(rows, i, columns.get(i)));
        }
        String source = "ROWS FROM (" + Sql.repeat("unnest(?)", columns.size()) + ") AS s (" + Sql.names(columns) + ")";
        if (columns.stream().anyMatch(PostgresArrays::isArray)) {
            source = "(SELECT " + Sql.join(columns, ", ", PostgresArrays::fromStaged) + " FROM " + source + ") AS s";
        }
        return new Sql(statement.apply(source), arrays);
    }
}

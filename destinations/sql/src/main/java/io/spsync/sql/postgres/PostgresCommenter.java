package io.spsync.sql.postgres;

import io.spsync.jdbc.Commenter;
import io.spsync.jdbc.Dialect;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

record PostgresCommenter(Dialect dialect) implements Commenter {
    @Override
    public Sql stored(String table) {
        return Sql.of(
                "SELECT attname, col_description(attrelid, attnum) FROM pg_catalog.pg_attribute"
                        + " WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped"
                        + " UNION ALL SELECT NULL, obj_description(to_regclass(?), 'pg_class')",
                dialect.tableName(table),
                dialect.tableName(table));
    }

    @Override
    public Sql onTable(String table, String comment, boolean replaces) {
        return Sql.of("COMMENT ON TABLE " + dialect.tableName(table) + " IS " + literal(comment));
    }

    /** In one round trip. */
    @Override
    public List<String> onColumns(Session session, String table, Map<String, String> comments, Set<String> commented)
            throws SQLException {
        StringJoiner statements = new StringJoiner("; ");
        comments.forEach((column, comment) -> statements.add(
                "COMMENT ON COLUMN " + dialect.tableName(table) + "." + Sql.quote(column) + " IS " + literal(comment)));
        session.execute(Sql.of(statements.toString()));
        return List.of();
    }

    /** COMMENT takes no parameters. With neither mark left in it, the text reads alike under every server setting. */
    private static String literal(String text) {
        return "E'" + text.replace("\\", "\\134").replace("'", "\\047") + "'";
    }
}

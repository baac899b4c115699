package io.spsync.oracle;

import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Finds the indexes on a column in Oracle's dictionary. */
final class OracleIndexes {
    /** Automatic indexing makes and drops these by itself. */
    private static final String AUTOMATIC = "SYS_AI_";

    private OracleIndexes() {}

    /** Takes names as they are stored. A descending or function-based index names the column only in its expression. */
    static List<String> on(Session session, String schema, String table, String column) throws SQLException {
        Set<String> indexes = new TreeSet<>(
                matching(session, query("column_name FROM all_ind_columns", schema, table), column::equals));
        // An expression is a LONG, which SQL cannot search.
        indexes.addAll(matching(
                session,
                query("column_expression FROM all_ind_expressions", schema, table),
                expression -> expression.contains(Sql.quote(column))));
        return indexes.stream().filter(index -> !index.startsWith(AUTOMATIC)).toList();
    }

    private static Sql query(String source, String schema, String table) {
        return Sql.of(
                "SELECT index_name, " + source + " WHERE table_owner = TO_CHAR(?) AND table_name = TO_CHAR(?)",
                schema,
                table);
    }

    private static Set<String> matching(Session session, Sql query, Predicate<String> usesColumn) throws SQLException {
        return session.query(query, result -> {
            Set<String> indexes = new TreeSet<>();
            while (result.next()) {
                String index = result.getString(1);
                if (usesColumn.test(String.valueOf(result.getString(2)))) {
                    indexes.add(index);
                }
            }
            return indexes;
        });
    }
}

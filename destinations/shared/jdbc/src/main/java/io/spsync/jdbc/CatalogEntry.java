package io.spsync.jdbc;

import io.spsync.sqltext.Sql;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** What a database has under a name, with each column's type name. */
public record CatalogEntry(boolean isTable, Map<String, String> columns) {
    public static Optional<CatalogEntry> find(Session session, String name) throws SQLException {
        return session.dialect().find(session, name);
    }

    /** @param query selects what {@link Dialect#catalog} does */
    public static Optional<CatalogEntry> read(Session session, Sql query) throws SQLException {
        return session.query(query, result -> {
            if (!result.next()) {
                return Optional.empty();
            }
            boolean isTable = result.getInt(1) == 1;
            Map<String, String> columns = new LinkedHashMap<>();
            do {
                String column = result.getString(2);
                if (column != null) {
                    columns.put(column, result.getString(3));
                }
            } while (result.next());
            return Optional.of(new CatalogEntry(isTable, columns));
        });
    }
}

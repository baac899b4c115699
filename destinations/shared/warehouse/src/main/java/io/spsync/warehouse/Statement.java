package io.spsync.warehouse;

import java.util.Map;

/** SQL and its parameters, which are all text. No user's value stands in the SQL itself. */
public record Statement(String sql, Map<String, String> parameters) {
    public static Statement of(String sql) {
        return new Statement(sql, Map.of());
    }
}

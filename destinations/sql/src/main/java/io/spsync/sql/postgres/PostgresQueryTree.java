package io.spsync.sql.postgres;

import io.spsync.jdbc.QueryText;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import java.sql.SQLException;
import java.util.List;

/**
 * Judges a query by the tree that the server's parser made of it, in which every table and function is an id. Grants
 * cannot do this: every account may read the system catalogs, change settings with {@code set_config} and take locks.
 */
final class PostgresQueryTree {
    /** The temporary view that holds the query. */
    static final String VIEW = "spsync_query";

    /**
     * An immutable function of the server's own depends on its arguments alone. These others depend on the time or the
     * locale too. The rest may read tables, files or settings.
     */
    private static final String HARMLESS =
            "^(now|age|extract|overlaps|random|generate_series|(statement|transaction|clock)_timestamp"
                    + "|make_timestamptz|(date|time|timetz|timestamp|timestamptz|interval)(_.*)?|timezone|in_range"
                    + "|to_(char|date|timestamp|number|jsonb?|tsvector|tsquery)|(plain|phrase|websearch_)to_tsquery|ts_headline|ts_match_t."
                    + "|concat(_ws)?|format|anytextcat|textanycat|quote_(literal|nullable)|(array|row)_to_(string|json)"
                    + "|jsonb?_(build_array|build_object|agg|object_agg|to_record|to_recordset)|money|numeric|pg_typeof)$";

    /** A text in the tree has its spaces escaped, so none can pass for a field. */
    private static final String REFUSED = """
            WITH used AS (
              SELECT DISTINCT m[1] = 'relid' AS is_table, m[2]::oid AS id
              FROM pg_rewrite, regexp_matches(ev_action::text, ':(relid|funcid|opfuncid|aggfnoid|winfnoid) (\\d+)', 'g') m
              WHERE ev_class = ?::regclass)
            SELECT 'it names the table ' || c.oid::regclass FROM used JOIN pg_class c ON is_table AND c.oid = id
            WHERE c.relnamespace <> pg_my_temp_schema()
            UNION ALL
            SELECT 'it calls the function ' || proname FROM used JOIN pg_proc p ON NOT is_table AND p.oid = id
            WHERE pronamespace <> 'pg_catalog'::regnamespace OR NOT (provolatile = 'i' OR proname ~ ?)
            """;

    private PostgresQueryTree() {}

    static void check(Session session) throws SQLException {
        List<String> refused = session.list(Sql.of(REFUSED, "pg_temp." + VIEW, HARMLESS), row -> row.getString(1));
        if (!refused.isEmpty()) {
            throw QueryText.refused(refused.get(0) + ", which is not allowed.");
        }
    }
}

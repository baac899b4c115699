package io.spsync.app.dbt;

import io.spsync.core.SyncException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the sources must allow for in dbt's adapter for a kind.
 *
 * @param namesDatabase whether one connection reaches several databases, so that a source must name its own
 * @param hasConcatOperator whether {@code ||} joins numbers and texts
 * @param keepsOldVersions whether a table read without {@code FINAL} may repeat a key
 */
record Adapter(boolean namesDatabase, boolean hasConcatOperator, boolean keepsOldVersions) {
    private static final Map<String, Adapter> BY_KIND = new TreeMap<>(Map.ofEntries(
            Map.entry("bigquery", new Adapter(true, false, false)),
            Map.entry("clickhouse", new Adapter(false, false, true)),
            Map.entry("databricks", new Adapter(true, false, false)),
            Map.entry("duckdb", new Adapter(false, true, false)),
            Map.entry("mariadb", new Adapter(false, false, false)),
            Map.entry("mysql", new Adapter(false, false, false)),
            Map.entry("oracle", new Adapter(false, true, false)),
            Map.entry("pgvector", new Adapter(false, true, false)),
            Map.entry("postgres", new Adapter(false, true, false)),
            Map.entry("sqlite", new Adapter(false, true, false)),
            Map.entry("sqlserver", new Adapter(true, false, false))));

    static boolean exists(String kind) {
        return BY_KIND.containsKey(kind);
    }

    static Adapter of(String kind) {
        Adapter adapter = BY_KIND.get(kind);
        if (adapter == null) {
            throw SyncException.config(
                    "dbt has no adapter that connects to `" + kind + "`.",
                    "Move the copy with `spsync migrate` to one of these kinds: " + String.join(", ", BY_KIND.keySet())
                            + ".");
        }
        return adapter;
    }

    /** One value for a key of several integers. */
    String joined(List<String> columns) {
        return hasConcatOperator
                ? "(" + String.join(" || '-' || ", columns) + ")"
                : "concat(" + String.join(", '-', ", columns) + ")";
    }
}

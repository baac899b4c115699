package io.spsync.app.dbt;

import io.spsync.core.SyncException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What the sources must allow for in dbt's adapter for a kind.
 *
 * @param namesDatabase whether one connection reaches several databases, so that a source must name its own
 * @param hasConcatOperator whether {@code ||} joins numbers and texts
 * @param keepsOldVersions whether a table read without {@code FINAL} may repeat a key
 * @param hasTimestamps whether a query can give one, without which {@code dbt source freshness} fails
 */
record Adapter(boolean namesDatabase, boolean hasConcatOperator, boolean keepsOldVersions, boolean hasTimestamps) {
    private static final Map<String, Adapter> BY_KIND = new TreeMap<>(Map.ofEntries(
            Map.entry("bigquery", new Adapter(true, false, false, true)),
            Map.entry("clickhouse", new Adapter(false, false, true, true)),
            Map.entry("databricks", new Adapter(true, false, false, true)),
            Map.entry("duckdb", new Adapter(false, true, false, true)),
            Map.entry("mariadb", new Adapter(false, false, false, true)),
            Map.entry("mysql", new Adapter(false, false, false, true)),
            Map.entry("oracle", new Adapter(false, true, false, true)),
            Map.entry("pgvector", new Adapter(false, true, false, true)),
            Map.entry("postgres", new Adapter(false, true, false, true)),
            Map.entry("sqlite", new Adapter(false, true, false, false)),
            Map.entry("sqlserver", new Adapter(true, false, false, true))));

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

    static Optional<String> warning(String kind) {
        return kind.equals("mysql") || kind.equals("mariadb")
                ? Optional.of(
                        "The file needs dbt 1.10.5 or later. Check that your adapter runs on that: dbt-mysql 1.7 does not.")
                : Optional.empty();
    }

    /** One value for a key of several integers. */
    String joined(List<String> columns) {
        return hasConcatOperator
                ? "(" + String.join(" || '-' || ", columns) + ")"
                : "concat(" + String.join(", '-', ", columns) + ")";
    }
}

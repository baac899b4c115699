package io.spsync.app.dbt;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.spsync.core.destination.Endpoint;
import io.spsync.engine.CopyModel;
import io.spsync.engine.CopyModel.Relationship;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import io.spsync.engine.ModelTable.Role;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The text of dbt's sources. Every string is quoted, since dbt reads YAML 1.1, where a column named {@code yes} would be a
 * boolean. dbt also runs each as a Jinja template.
 */
final class SourcesYaml {
    static final String HEADER = "# Written by spsync export-schema, which replaces this file.";

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\p{Cs}\\uFFFE\\uFFFF&&[^\\n]]");
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

    private final StringBuilder text = new StringBuilder();
    private final String source;
    private final Adapter adapter;
    private final long minutes;
    private final Map<String, List<Relationship>> relationships;

    SourcesYaml(CopyModel model, String replication, Adapter adapter, Endpoint endpoint, Duration staleAfter) {
        this.source = replication.equals("default")
                ? "sharepoint"
                : replication.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "_");
        this.adapter = adapter;
        this.minutes = staleAfter.plusSeconds(59).toMinutes();
        this.relationships = model.relationships().stream().collect(Collectors.groupingBy(Relationship::table));
        line(0, HEADER);
        line(0, "version: 2");
        line(0, "sources:");
        line(1, "- name: " + literal(source));
        line(2, "description: " + literal("SharePoint lists, as SPSync copies them."));
        if (adapter.namesDatabase()) {
            line(2, "database: " + literal(endpoint.database()));
        }
        line(2, "schema: " + literal(endpoint.schema()));
        if (!PLAIN_NAME.matcher(endpoint.schema()).matches()) {
            line(2, "quoting: {schema: true}");
        }
        line(2, "tables:");
        model.tables().forEach(this::table);
    }

    String text() {
        return text.toString();
    }

    private void table(ModelTable table) {
        line(3, "- name: " + literal(table.name()));
        line(4, "description: " + literal((table.description() + " " + liveRows(table)).strip()));
        if (!PLAIN_NAME.matcher(table.name()).matches()) {
            line(4, "quoting: {identifier: true}");
        }
        if (!table.isShared() && adapter.hasTimestamps()) {
            freshness(table);
        } else if (table.role() == Role.LISTS && !adapter.hasTimestamps()) {
            freshnessTest(table);
        }
        if (table.key().size() > 1 && !adapter.keepsOldVersions()) {
            line(4, "data_tests:");
            line(5, "- unique:");
            line(7, "name: " + literal("unique_key_" + source + "_" + table.name()));
            line(7, "arguments:");
            line(
                    8,
                    "column_name: "
                            + literal(adapter.joined(
                                    table.key().stream().map(ModelColumn::name).toList())));
        }
        line(4, "columns:");
        table.columns().forEach(column -> column(table, column));
    }

    /** By the list that was checked longest ago. One that has never been current gives null, which dbt takes for stale. */
    private void freshness(ModelTable table) {
        line(4, "config:");
        line(
                5,
                "loaded_at_query: "
                        + quoted(
                                "select case when count(*) = count(last_checked_at) then min(last_checked_at) end as last_checked"
                                        + " from {{ this.replace_path(identifier='sp_lists') }}"
                                        + (adapter.keepsOldVersions() ? " final" : "")
                                        + " where table_name = '"
                                        + table.listTable().replace("'", "''")
                                        + "' and state in ('active', 'failing')"));
        line(5, "freshness:");
        line(6, "warn_after: {count: " + minutes + ", period: minute}");
        line(6, "error_after: {count: " + (minutes + Duration.ofDays(1).toMinutes()) + ", period: minute}");
    }

    /** In SQLite's SQL. It warns of each list that is overdue, or has never been current. */
    private void freshnessTest(ModelTable lists) {
        String tables = lists.lists().stream()
                .map(list -> "'" + list.table().replace("'", "''") + "'")
                .distinct()
                .collect(joining(", "));
        line(4, "data_tests:");
        line(5, "- not_null:");
        line(7, "name: " + literal("fresh_" + source));
        line(7, "arguments:");
        line(
                8,
                "column_name: "
                        + literal("(case when datetime(last_checked_at) >= datetime('now', '-" + minutes
                                + " minutes') then 1 end)"));
        line(7, "config:");
        line(8, "severity: Warn");
        line(8, "where: " + literal("table_name in (" + tables + ") and state in ('active', 'failing')"));
    }

    private void column(ModelTable table, ModelColumn column) {
        line(5, "- name: " + literal(column.name()));
        String frozen = table.hiddenSources().containsAll(column.frozenSources())
                ? ""
                : " No longer updated where sp_source_id is in " + numbers(column.frozenSources()) + ".";
        line(
                6,
                "description: "
                        + literal(((column.description().isEmpty() ? column.displayName() : column.description())
                                        + frozen)
                                .strip()));
        if (!PLAIN_NAME.matcher(column.name()).matches()) {
            line(6, "quote: true");
        }
        boolean identifies = (column.key() && table.key().size() == 1)
                || (table.role() == Role.ITEMS && column.name().equals(table.itemKey()));
        // An old version may well point at an item that was gone before the copy began.
        Optional<Relationship> link = relationships.getOrDefault(table.name(), List.of()).stream()
                .filter(each -> each.column().equals(column.name()))
                .filter(each -> each.kind() != Relationship.Kind.LOOKUP || table.role() != Role.HISTORY)
                .findFirst();
        if (column.key() || identifies || link.isPresent()) {
            line(6, "data_tests:");
        }
        if (column.key() || identifies) {
            line(7, "- not_null");
        }
        if (identifies && !adapter.keepsOldVersions()) {
            line(7, "- unique");
        }
        link.ifPresent(each -> relationship(table, each));
    }

    private void relationship(ModelTable table, Relationship link) {
        line(7, "- relationships:");
        line(9, "arguments:");
        line(10, "to: " + literal("source('" + source + "', '" + link.targetTable() + "')"));
        line(10, "field: " + literal(link.targetColumn()));
        // SharePoint lets a lookup outlive its target, so that is no fault of the copy's.
        if (link.kind() == Relationship.Kind.LOOKUP) {
            line(9, "config:");
            line(10, "severity: Warn");
            if (table.role() == Role.ITEMS) {
                line(10, "where: " + literal(ModelTable.DELETED_AT + " is null"));
            }
        }
    }

    private static String liveRows(ModelTable table) {
        if (table.isShared()) {
            return "";
        }
        String rule = table.isChild()
                ? "A row is live while the row of " + table.listTable() + " with its " + table.itemKey() + " is."
                : "A row is live while " + ModelTable.DELETED_AT + " is null.";
        return table.hiddenSources().isEmpty()
                ? rule
                : rule + " Leave out the rows whose sp_source_id is in " + numbers(table.hiddenSources())
                        + ", which are no longer copied.";
    }

    private static String numbers(List<Integer> values) {
        return values.stream().map(String::valueOf).collect(joining(", ", "(", ")"));
    }

    /** A string that Jinja renders as itself. */
    private static String literal(String value) {
        return quoted(value.replace("{", "{{ '{' }}"));
    }

    private static String quoted(String value) {
        return '"'
                + new String(JsonStringEncoder.getInstance()
                        .quoteAsString(UNPRINTABLE.matcher(value).replaceAll(" ")))
                + '"';
    }

    private void line(int depth, String content) {
        text.append("  ".repeat(depth)).append(content).append('\n');
    }
}

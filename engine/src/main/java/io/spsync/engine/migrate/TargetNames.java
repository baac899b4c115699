package io.spsync.engine.migrate;

import com.fasterxml.jackson.jr.ob.JSON;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Table;
import io.spsync.engine.naming.Namer;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.StateFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** New names for the tables, views and columns whose stored ones the target cannot take. All others keep theirs. */
final class TargetNames {
    /** What a cut must leave at the end of a column's name. */
    private static final Pattern SUFFIX = Pattern.compile(
            "(.+?)((?:_v\\d+)?(?:_(?:id|value|row_id|user_id|display_name|url|description|json|lat|lng|label|term_id))?)");

    private static final String TABLES = "";

    private final Namer namer;

    /** The names that must differ from one another: those of each table's columns, and those of all tables and views. */
    private final Map<String, Set<String>> scopes = new HashMap<>();

    private final Map<String, String> renamed = new TreeMap<>();

    /** @param mappings of every list and combined table */
    TargetNames(Capabilities.NameRules rules, List<Mapping> mappings, Collection<Table> tables) {
        this.namer = new Namer(rules);
        for (Table table : tables) {
            scope(TABLES).add(table.name());
            scope(table.name()).addAll(table.columnNames());
        }
        for (Mapping mapping : mappings) {
            scope(TABLES).addAll(mapping.tables());
            scope(TABLES).add(mapping.view());
            scope(mapping.table()).addAll(mapping.displayNames().values());
            mapping.columns().stream()
                    .filter(column -> !column.type().multiple())
                    .forEach(column -> scope(mapping.table()).addAll(column.names()));
        }
        for (Mapping mapping : mappings) {
            give(mapping.table(), clash -> namer.table(mapping.table(), clash));
            give(mapping.view(), clash -> namer.view(of(mapping.table()), clash));
            for (String child : mapping.childTables()) {
                give(child, clash -> namer.child(of(mapping.table()), child.replaceFirst("^.*?__", ""), clash));
            }
        }
        new TreeSet<>(scope(TABLES)).forEach(table -> give(table, clash -> namer.table(table, clash)));
        scopes.values().stream().flatMap(Set::stream).sorted().toList().forEach(this::giveColumn);
    }

    Map<String, String> all() {
        return renamed;
    }

    String of(String name) {
        return renamed.getOrDefault(name, name);
    }

    Column of(Column column) {
        return new Column(of(column.name()), column.type(), column.constraint(), column.use(), column.dimensions());
    }

    /** The JSON of a state record, with the new names wherever it had the old. */
    String inRecord(String json) {
        if (renamed.isEmpty()) {
            return json;
        }
        try {
            return JSON.std.asString(inTree(JSON.std.anyFrom(json)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable Object inTree(@Nullable Object node) {
        if (node instanceof String text) {
            return of(text);
        } else if (node instanceof List<?> list) {
            return list.stream().map(this::inTree).toList();
        } else if (node instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> changed = new LinkedHashMap<>();
            map.forEach((key, value) -> changed.put(
                    of(key.toString()), StateFormat.NOT_NAMES.contains(key.toString()) ? value : inTree(value)));
            return changed;
        }
        return node;
    }

    private void giveColumn(String name) {
        Matcher parts = SUFFIX.matcher(name);
        if (parts.matches()) {
            give(name, clash -> namer.column(parts.group(1), clash + parts.group(2)));
        }
    }

    /** @param candidate makes a name with a clash suffix */
    private void give(String name, UnaryOperator<String> candidate) {
        if (fits(name) || renamed.containsKey(name)) {
            return;
        }
        List<Set<String>> rivals =
                scopes.values().stream().filter(names -> names.contains(name)).toList();
        for (int use = 1; !renamed.containsKey(name); use++) {
            String next = candidate.apply(Namer.clash(use));
            if (rivals.stream().noneMatch(names -> names.contains(next))) {
                renamed.put(name, next);
                rivals.forEach(names -> names.add(next));
            }
        }
    }

    private boolean fits(String name) {
        int bytes = name.getBytes(StandardCharsets.UTF_8).length;
        return bytes <= namer.rules().maxBytes() && (namer.rules().anyScript() || bytes == name.length());
    }

    private Set<String> scope(String table) {
        return scopes.computeIfAbsent(table, unused -> new HashSet<>());
    }
}

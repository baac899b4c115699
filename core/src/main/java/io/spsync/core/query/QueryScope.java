package io.spsync.core.query;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a query may read.
 *
 * @param sourceColumn the column that tells which list a row of a shared table is from
 */
public record QueryScope(List<Shown> tables, String sourceColumn) implements Serializable {
    /** @param sources the only lists whose rows show; null for every row */
    public record Shown(
            String name, List<Field> columns, @Nullable Set<Integer> sources) implements Serializable {
        public List<String> columnNames() {
            return columns.stream().map(Field::name).toList();
        }
    }

    /** @param nullIn the lists in whose rows it shows as NULL */
    public record Field(String name, Set<Integer> nullIn) implements Serializable {}

    /** The tables that the text could name. This only saves work: a table that it misses cannot be read. */
    public List<Shown> mentionedIn(String sql) {
        String text = sql.toLowerCase(Locale.ROOT);
        return tables.stream()
                .filter(table -> text.contains(table.name().toLowerCase(Locale.ROOT)))
                .toList();
    }
}

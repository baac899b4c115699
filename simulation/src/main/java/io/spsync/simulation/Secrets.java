package io.spsync.simulation;

import io.spsync.sandbox.Column;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the config keeps out of the copy. Columns are given as {@code table.stem}.
 *
 * @param barred the tables of the lists that may get no rows
 * @param excluded the columns that a word matches
 * @param derived the columns that would reveal an excluded one, and were not taken back in
 * @param textless the lookups that show a column of either kind, or one of an excluded list
 * @param added the names in {@code add_columns}
 */
record Secrets(Set<String> barred, Set<String> excluded, Set<String> derived, Set<String> textless, Set<String> added) {
    static final Secrets NONE = new Secrets(Set.of(), Set.of(), Set.of(), Set.of(), Set.of());

    /** @param stopped the lists that a mistyped word could have covered */
    static Secrets of(
            List<TrackedList> lists, Set<TrackedColumn> matched, Set<String> added, Collection<TrackedList> stopped) {
        Secrets secrets =
                new Secrets(new HashSet<>(), new HashSet<>(), new HashSet<>(), new HashSet<>(), Set.copyOf(added));
        stopped.forEach(tracked -> secrets.barred.add(tracked.table));
        for (TrackedColumn field : matched) {
            if (field.name().isEmpty()) {
                secrets.barred.add(field.list().table);
            } else {
                secrets.excluded.add(key(field.list().table, field.name()));
            }
        }
        for (TrackedList tracked : matched.isEmpty() ? List.<TrackedList>of() : lists) {
            for (Column column : tracked.list.columns()) {
                String key = key(tracked.table, column.name());
                if (!added.contains(column.name()) && secrets.reveals(tracked, column)) {
                    secrets.derived.add(key);
                }
                ColumnSpec.Target target = column.spec().target();
                if (target != null) {
                    TrackedList other = TrackedList.of(target.list(), lists);
                    if (secrets.covers(other, target.column())
                            || (matched.contains(TrackedColumn.whole(other)) && !added.contains(column.name()))) {
                        secrets.textless.add(key);
                    }
                }
            }
        }
        return secrets;
    }

    /** What is secret under both: an edit in the middle of a run binds only the next one. */
    Secrets and(Secrets later) {
        return new Secrets(
                common(barred, later.barred),
                common(excluded, later.excluded),
                common(derived, later.derived),
                common(textless, later.textless),
                added);
    }

    boolean isEmpty() {
        return barred.isEmpty() && excluded.isEmpty();
    }

    boolean bars(TrackedList tracked) {
        return barred.contains(tracked.table);
    }

    /** The column is given by its name or its stem, here and below. */
    boolean excludes(TrackedList tracked, String column) {
        return excluded.contains(key(tracked.table, column));
    }

    boolean leavesOut(TrackedList tracked, String column) {
        return excludes(tracked, column) || derived.contains(key(tracked.table, column));
    }

    boolean hidesText(TrackedList tracked, String column) {
        return textless.contains(key(tracked.table, column));
    }

    /** Whether a formula or lookup that used this column would reach an excluded one. */
    boolean isReachedThrough(TrackedList tracked, String column) {
        return Calculation.chain(tracked, column).stream().anyMatch(name -> excludes(tracked, name));
    }

    boolean covers(Marker marker) {
        List<String> columns = marker.columns();
        String own = columns.get(0);
        if (own.equals(TrackedColumn.AUTHOR)) {
            // Whoever adds an item is its first editor too.
            return Set.of(own, TrackedColumn.EDITOR).stream()
                    .allMatch(name -> excluded.contains(key(marker.table(), name)));
        }
        return (added.contains(own) ? List.of(own) : columns)
                .stream().anyMatch(name -> excluded.contains(key(marker.table(), name)));
    }

    /** A projected column repeats its lookup, and a location and its parts repeat each other. */
    private boolean reveals(TrackedList tracked, Column column) {
        String parent = column.parent();
        return (parent != null && excludes(tracked, parent))
                || (column.spec().formula() != null && isReachedThrough(tracked, column.name()))
                || (column.type() == ColumnType.LOCATION
                        && tracked.list.columns().stream()
                                .anyMatch(
                                        part -> column.name().equals(part.parent()) && excludes(tracked, part.name())));
    }

    private boolean covers(TrackedList tracked, String column) {
        return covers(new Marker(tracked.table, Calculation.chain(tracked, column)));
    }

    private static String key(String table, String column) {
        return table + "." + TrackedList.stem(column);
    }

    private static Set<String> common(Set<String> a, Set<String> b) {
        return a.stream().filter(b::contains).collect(Collectors.toSet());
    }
}

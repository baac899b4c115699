package io.spsync.app.desktop.screens;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The first rows that a destination gives of a table, as text.
 *
 * @param cut whether the table has more
 */
public record Excerpt(List<String> columns, List<Line> rows, boolean cut) {
    static final Excerpt NONE = new Excerpt(List.of(), List.of(), false);

    private static final int MOST_ROWS = 100;
    private static final String DELETED_AT = "sp_deleted_at";

    /** @param values empty for a null */
    public record Line(boolean deleted, List<Optional<String>> values) {}

    /** The one way to end a scan early. */
    private static final class Enough extends RuntimeException {}

    public boolean hasDeleted() {
        return rows.stream().anyMatch(Line::deleted);
    }

    /** Of the wanted columns, those that the stored table has. */
    static Excerpt read(Destination destination, Table wanted, Predicate<Row> filter) {
        Set<String> stored =
                destination.describe(wanted.name()).map(StoredTable::columns).orElse(Set.of());
        List<String> names = wanted.columnNames();
        if (!stored.containsAll(names.subList(0, wanted.keySize()))) {
            return NONE;
        }
        // The list's own columns are what one comes to see, so the standard ones go last.
        Table table = wanted.select(names.stream()
                .skip(wanted.keySize())
                .filter(stored::contains)
                .sorted(Comparator.comparing(name -> name.startsWith("sp_")))
                .toList());
        List<Row> rows = new ArrayList<>();
        boolean cut = false;
        try {
            destination.scan(table, row -> {
                if (filter.test(row)) {
                    if (rows.size() == MOST_ROWS) {
                        throw new Enough();
                    }
                    rows.add(row);
                }
            });
        } catch (Enough enough) {
            cut = true;
        }
        rows.sort(Comparator.comparingLong(row -> row.get(0) instanceof Long id ? id : 0));
        int deletedAt = table.columnNames().indexOf(DELETED_AT);
        return new Excerpt(
                table.columnNames(),
                rows.stream().map(row -> line(row, deletedAt)).toList(),
                cut);
    }

    private static Line line(Row row, int deletedAt) {
        return new Line(
                deletedAt >= 0 && row.get(deletedAt) != null,
                IntStream.range(0, row.size())
                        .mapToObj(i -> Optional.ofNullable(row.get(i)).map(PageText::value))
                        .toList());
    }
}

package io.spsync.app.spreadsheet;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.engine.CatalogList;
import io.spsync.engine.CopyModel;
import io.spsync.engine.ModelTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a list's live items as the rows of a sheet, a batch at a time. */
final class ListSheet {
    private static final int MOST_ROWS_A_BATCH = 2000;
    private static final int MOST_CHARACTERS_A_BATCH = 4_000_000;
    private static final String BETWEEN_VALUES = "; ";

    private final Destination destination;
    private final ModelTable table;
    private final ShownColumns own;
    private final List<ShownColumns> children;
    private final Map<Integer, CatalogList> sites;
    private final List<Row> batch = new ArrayList<>();
    private long characters;
    private long written;

    ListSheet(Destination destination, CopyModel model, ModelTable table) {
        this.destination = destination;
        this.table = table;
        this.own = new ShownColumns(destination, model, table);
        this.children = model.tables().stream()
                .filter(child -> child.role() == ModelTable.Role.VALUES
                        && child.listTable().equals(table.name()))
                .map(child -> new ShownColumns(destination, model, child))
                .toList();
        this.sites = table.lists().stream().collect(Collectors.toMap(CatalogList::sourceId, list -> list));
    }

    /** Returns how many rows it wrote. */
    long writeTo(SheetWriter writer) throws IOException {
        writer.startSheet(table.displayName(), headings());
        int deletedAt = own.shape().indexOf(ModelTable.DELETED_AT);
        Set<Integer> hidden = Set.copyOf(table.hiddenSources());
        destination.scan(own.shape(), row -> {
            if (row.get(deletedAt) == null && !hidden.contains(own.sourceOf(row))) {
                add(row, writer);
            }
        });
        flush(writer);
        return written;
    }

    private List<Heading> headings() {
        List<Heading> headings = new ArrayList<>(own.headings());
        headings.addAll(
                own.beforeMetadata(),
                children.stream()
                        .flatMap(child -> child.headings().stream())
                        .map(heading -> Heading.text(heading.title()))
                        .toList());
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        headings.replaceAll(heading -> heading.unlike(taken));
        if (table.isCombined()) {
            headings.addAll(
                    0,
                    List.of(
                            Heading.text("Site").unlike(taken),
                            Heading.text("Site Address").unlike(taken)));
        }
        return headings;
    }

    private void add(Row row, SheetWriter writer) {
        batch.add(row);
        for (int i = 0; i < row.size(); i++) {
            characters += row.get(i) instanceof String text ? text.length() : 0;
        }
        if (batch.size() == MOST_ROWS_A_BATCH || characters > MOST_CHARACTERS_A_BATCH) {
            try {
                flush(writer);
            } catch (IOException failed) {
                throw new UncheckedIOException(failed);
            }
        }
    }

    private void flush(SheetWriter writer) throws IOException {
        if (batch.isEmpty()) {
            return;
        }
        List<Row> keys =
                batch.stream().map(row -> row.prefix(own.shape().keySize())).toList();
        List<List<@Nullable Object>> rows = own.cells(batch);
        int at = own.beforeMetadata();
        for (ShownColumns child : children) {
            at += insertJoined(child, keys, rows, at);
        }
        for (int i = 0; i < rows.size(); i++) {
            if (table.isCombined()) {
                CatalogList list = sites.get(own.sourceOf(batch.get(i)));
                rows.get(i).addAll(0, list == null ? List.of("", "") : List.of(list.siteTitle(), list.siteUrl()));
            }
            writer.row(rows.get(i));
        }
        written += rows.size();
        batch.clear();
        characters = 0;
    }

    /** Returns how many cells each row gained. */
    private int insertJoined(ShownColumns child, List<Row> keys, List<List<@Nullable Object>> rows, int at) {
        int ordinal = own.shape().keySize();
        List<Row> stored = destination.read(child.shape(), keys).stream()
                .sorted(Comparator.comparing(row -> row.require(ordinal, Long.class)))
                .toList();
        List<List<@Nullable Object>> values = child.cells(stored);
        Map<Row, List<List<@Nullable Object>>> byItem = new HashMap<>();
        for (int i = 0; i < stored.size(); i++) {
            byItem.computeIfAbsent(stored.get(i).prefix(ordinal), key -> new ArrayList<>())
                    .add(values.get(i));
        }
        int width = child.headings().size();
        for (int i = 0; i < rows.size(); i++) {
            for (int column = 0; column < width; column++) {
                StringJoiner joined = new StringJoiner(BETWEEN_VALUES);
                for (List<@Nullable Object> value : byItem.getOrDefault(keys.get(i), List.of())) {
                    Optional.ofNullable(value.get(column)).ifPresent(cell -> joined.add(cell.toString()));
                }
                rows.get(i).add(at + column, joined.length() == 0 ? null : joined.toString());
            }
        }
        return width;
    }
}

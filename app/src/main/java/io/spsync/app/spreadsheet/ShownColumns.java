package io.spsync.app.spreadsheet;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Malformed;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CopyModel;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import io.spsync.engine.RichText;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of one table that a sheet shows, and their values as people read them. */
final class ShownColumns {
    private final Destination destination;
    private final CopyModel model;
    private final Table shape;
    private final List<ModelColumn> columns;
    private final List<Integer> positions;
    private final Set<String> people;
    private final int sourceId;

    ShownColumns(Destination destination, CopyModel model, ModelTable table) {
        this.destination = destination;
        this.model = model;
        this.people = model.relationships().stream()
                .filter(link -> link.kind() == CopyModel.Relationship.Kind.PERSON
                        && link.table().equals(table.name()))
                .map(CopyModel.Relationship::column)
                .collect(Collectors.toSet());
        this.columns = table.columns().stream()
                .filter(column -> people.contains(column.name()) || !column.technical())
                // A rich text is shown as plain text anyway.
                .filter(column -> !column.origin().part().equals("plain_text"))
                .sorted(Comparator.comparing(ShownColumns::isMetadata))
                .toList();
        this.shape = table.shape()
                .select(Stream.concat(columns.stream(), table.column(ModelTable.DELETED_AT).stream())
                        .filter(column -> !column.key())
                        .map(ModelColumn::name)
                        .toList());
        this.positions =
                columns.stream().map(column -> shape.indexOf(column.name())).toList();
        this.sourceId = table.isCombined() ? shape.indexOf(ModelTable.SOURCE_ID) : -1;
    }

    /** What to read of the table. */
    Table shape() {
        return shape;
    }

    List<Heading> headings() {
        return columns.stream()
                .map(column -> people.contains(column.name())
                        ? Heading.text(column.displayName().replaceFirst(" ID( \\d+)?$", ""))
                        : Heading.of(column))
                .toList();
    }

    /** How many columns come before those that SharePoint keeps for every item, such as Created. */
    int beforeMetadata() {
        return (int) columns.stream().filter(column -> !isMetadata(column)).count();
    }

    /** 0 unless the table is combined. */
    int sourceOf(Row row) {
        return sourceId < 0 ? 0 : row.require(sourceId, Long.class).intValue();
    }

    /** A list of cells for each row. */
    List<List<@Nullable Object>> cells(List<Row> rows) {
        List<Integer> ofPeople = people.stream().map(shape::indexOf).toList();
        PeopleNames names = PeopleNames.read(destination, model, rows.stream(), ofPeople);
        List<List<@Nullable Object>> all = new ArrayList<>(rows.size());
        for (Row row : rows) {
            List<@Nullable Object> cells = new ArrayList<>(columns.size());
            int source = sourceOf(row);
            for (int i = 0; i < columns.size(); i++) {
                ModelColumn column = columns.get(i);
                Object stored = column.frozenSources().contains(source) ? null : row.get(positions.get(i));
                cells.add(stored == null ? null : shown(column, stored, source, names));
            }
            all.add(cells);
        }
        return all;
    }

    private Object shown(ModelColumn column, Object stored, int source, PeopleNames names) {
        if (stored instanceof UUID id) {
            return people.contains(column.name()) ? names.of(id) : id.toString();
        } else if (stored instanceof Instant time) {
            return LocalDateTime.ofInstant(time, ZoneOffset.UTC);
        } else if (stored instanceof String html
                && column.origin().format() == CatalogColumn.Format.RICH_TEXT
                && !column.plainTextSources().contains(source)) {
            return RichText.plain(html);
        }
        return stored instanceof Malformed ? stored.toString() : stored;
    }

    private static boolean isMetadata(ModelColumn column) {
        return !column.key()
                && column.origin().internalName().isEmpty()
                && column.name().startsWith("sp_");
    }
}

package io.spsync.engine.schema;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Table;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.mask.MaskTypes;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Masking;
import io.spsync.engine.state.Masks;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a list is written to, with the columns that are still copied.
 *
 * @param fields one for each of an item's values, in their order
 * @param children the child tables among them, in the same order
 * @param featureTables those that the per-item features have declared, by their keys
 * @param tables every table as it is made, the list's own first
 * @param groups whether the tables are made with {@code permitted_groups}, which items' writes leave out
 * @param omitted the standard columns that stay null, since the config excludes them
 * @param localZone that of its local times; null while it has none
 */
public record Layout(
        Table main,
        List<Field> fields,
        List<Table> children,
        Map<String, Table> featureTables,
        List<Table> tables,
        Versioning versioning,
        boolean groups,
        List<String> omitted,
        Masks masks,
        @Nullable ZoneId localZone) {
    /**
     * @param source with the type that it is read as
     * @param child null when the columns are in the list's own table
     * @param masking null when its values are copied in clear
     * @param zone that of the list's local times, if it has any
     */
    public record Field(
            SourceColumn source,
            MappedColumn mapped,
            List<Column> columns,
            @Nullable Table child,
            @Nullable Masking masking,
            @Nullable ZoneId zone) {
        /** Whether the column at this index is a local time or a plain text, and stays empty because of a mask. */
        public boolean masksOut(int part) {
            return part == 1 && masking != null && mapped.hasReportColumn();
        }

        /** The mask of the column at this index. A lookup that only shows a masked column keeps its id. */
        public Optional<Masking> maskingOf(int part) {
            return Optional.ofNullable(masking).filter(each -> each.own() || part > 0);
        }

        /** The name that its values' issues are recorded under. */
        public String issueColumn() {
            return child == null ? columns.get(0).name() : child.name();
        }
    }

    static Layout of(Mapping mapping, TableDraft draft, boolean groups) {
        List<Field> fields = draft.fields();
        Table main = ItemTable.main(
                mapping.table(),
                Stream.concat(
                                StandardColumns.of(draft.selected().list().library(), mapping.localZone() != null)
                                        .stream(),
                                singleColumns(fields))
                        .toList());
        List<Table> children = fields.stream()
                .flatMap(field -> Stream.ofNullable(field.child()))
                .toList();
        List<String> order = mapping.features().all();
        Stream<Table> declared =
                draft.tables.values().stream().sorted(Comparator.comparing(table -> order.indexOf(table.name())));
        List<Table> tables = Stream.of(Stream.of(main), children.stream(), declared)
                .flatMap(each -> each)
                .map(table ->
                        groups && !draft.withoutGroups.contains(table) ? PermissionColumns.withGroups(table) : table)
                .toList();
        return new Layout(
                main,
                fields,
                children,
                Map.copyOf(draft.tables),
                tables,
                Versioning.of(draft),
                groups,
                mapping.withheld().standard(),
                mapping.withheld().masks(),
                mapping.localZone());
    }

    static List<Field> fields(
            List<MappedColumn> entries, List<SourceColumn> wanted, Masks masks, @Nullable ZoneId zone) {
        Map<UUID, SourceColumn> sources = wanted.stream().collect(Collectors.toMap(SourceColumn::id, column -> column));
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            MappedColumn mapped = entries.get(i);
            if (mapped.status() == MappedColumn.Status.COPIED) {
                SourceColumn source = requireNonNull(sources.get(mapped.id()));
                Masking masking = masks.of(i).orElse(null);
                boolean retyped = masking != null
                        && MaskTypes.retypes(masking.mask(), source.type().kind());
                fields.add(new Field(
                        retyped ? source : source.withType(mapped.type()),
                        mapped,
                        columnsOf(mapped),
                        mapped.type().multiple() ? childOf(mapped) : null,
                        masking,
                        zone));
            }
        }
        return fields;
    }

    /** The columns that these fields have in the list's own table. */
    public static Stream<Column> singleColumns(List<Field> fields) {
        return fields.stream().filter(field -> field.child() == null).flatMap(field -> field.columns().stream());
    }

    /** Every column that the mapping has given the list's own table, those that are no longer copied too. */
    public static Stream<Column> singleColumns(Mapping mapping) {
        return mapping.columns().stream()
                .filter(column -> !column.type().multiple())
                .flatMap(column -> columnsOf(column).stream());
    }

    /** The table of a column that has many values. */
    public static Table childOf(MappedColumn mapped) {
        return ItemTable.child(mapped.names().get(0), columnsOf(mapped));
    }

    public static List<Column> columnsOf(MappedColumn mapped) {
        List<ColumnPart> parts = ColumnPart.of(mapped);
        return IntStream.range(0, parts.size())
                .mapToObj(i -> Column.nullable(
                                mapped.type().multiple()
                                        ? parts.get(i).childName()
                                        : mapped.names().get(i),
                                parts.get(i).type())
                        .as(parts.get(i).use()))
                .toList();
    }

    /** The list's table or one of its children, as it is made. */
    public Table whole(Table table) {
        return groups ? PermissionColumns.withGroups(table) : table;
    }

    /** Whether a standard column of people holds pseudonyms. */
    public boolean masks(String standardColumn) {
        return masks.of(standardColumn).isPresent();
    }

    public boolean omits(String standardColumn) {
        return omitted.contains(standardColumn);
    }

    /** The columns to read: those of the fields, and last the version's number where only the logs need it. */
    public List<SourceColumn> sources() {
        List<SourceColumn> sources =
                new ArrayList<>(fields.stream().map(Field::source).toList());
        if (labelIndex() == fields.size()) {
            sources.add(requireNonNull(versioning.label()));
        }
        return sources;
    }

    /** Where the version's number is among an item's values; negative if it is not needed. */
    public int labelIndex() {
        SourceColumn label = versioning.label();
        return label == null
                ? -1
                : IntStream.range(0, fields.size())
                        .filter(i -> fields.get(i).source().id().equals(label.id()))
                        .findFirst()
                        .orElse(fields.size());
    }
}

package io.spsync.engine.schema;

import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.naming.Namer;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.SharedSchema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** Finds and gives the names of a combined table. Columns are matched by internal name and type. */
record SharedNames(SharedSchema schema) {
    Optional<MappedColumn> find(String sourceName, ColumnType type) {
        return schema.names().columns().stream()
                .filter(column -> column.sourceName().equals(sourceName)
                        && ColumnVote.family(column.type()).equals(ColumnVote.family(type)))
                .findFirst();
    }

    /** Whether the table has a column that holds such values as it is. */
    boolean holds(ColumnVote vote) {
        return find(vote.sourceName(), vote.type())
                .filter(column -> !isWider(vote.type(), column.type()))
                .filter(column -> column.hasReportColumn() || !vote.forReports())
                .isPresent();
    }

    /** The column with the type that the table stores it as. */
    SourceColumn asStored(SourceColumn column) {
        return find(column.name(), column.type())
                .filter(stored -> !ColumnMatcher.isText(stored.type().kind()) || isWider(stored.type(), column.type()))
                .map(stored -> column.withType(stored.type()))
                .orElse(column);
    }

    /** The names of the view's columns for the people in these columns. */
    Map<String, String> displayNames(List<MappedColumn> columns) {
        Map<String, String> names = new TreeMap<>(schema.names().displayNames());
        schema.names().columns().stream()
                .map(shared -> shared.names().get(0))
                .filter(name ->
                        columns.stream().noneMatch(column -> column.names().contains(name)))
                .forEach(names::remove);
        return names;
    }

    /** @param foreign the columns that somebody else has added to the table */
    SharedSchema add(List<ColumnVote> votes, Namer namer, Set<String> foreign) {
        Map<String, String> rowIds = new TreeMap<>(schema.rowIds());
        Map<String, String> describers = new TreeMap<>(schema.describers());
        List<MappedColumn> columns = new ArrayList<>(schema.names().columns());
        Set<String> taken = new HashSet<>(foreign);
        taken.addAll(rowIds.values());
        ColumnNames names = new ColumnNames(namer, schema.names(), true, () -> taken);
        Map<String, Integer> positions = new HashMap<>();
        for (ColumnVote vote : votes) {
            positions.putIfAbsent(vote.sourceName(), vote.position());
            SharedNames soFar = new SharedNames(schema.with(schema.names().with(columns)));
            MappedColumn same = soFar.find(vote.sourceName(), vote.type()).orElse(null);
            if (same == null) {
                MappedColumn column = named(vote, columns, names);
                columns.add(column);
                describers.put(column.names().get(0), vote.list().key().path());
                if (column.type().equals(ColumnType.single(ColumnKind.LOOKUP))) {
                    rowIds.put(column.names().get(0), names.beside(column, "_row_id"));
                }
            } else if (isWider(vote.type(), same.type())) {
                ColumnType wide = new ColumnType(ColumnKind.TEXT, vote.type().multiple());
                columns.set(columns.indexOf(same), column(vote, wide, same.stem(), same.version(), same.names()));
            }
            if (vote.forReports()) {
                String first = same == null
                        ? columns.get(columns.size() - 1).names().get(0)
                        : same.names().get(0);
                columns.replaceAll(
                        column -> !column.type().multiple() && column.names().equals(List.of(first))
                                ? column.withReportColumn(names.reportColumn(column))
                                : column);
            }
        }
        // The new columns stand in their lists' order, whichever was named first.
        columns.subList(schema.names().columns().size(), columns.size())
                .sort(Comparator.comparing(column -> positions.getOrDefault(column.sourceName(), 0)));
        Mapping all = schema.names().with(List.copyOf(columns)).withDisplayNames(names.displayNames(columns));
        return schema.with(all, rowIds, describers);
    }

    /** The child table that a feature has under this stem and version. */
    Optional<String> child(String stem, int version) {
        return Optional.ofNullable(schema.names().features().others().get(stem + "/" + version));
    }

    SharedSchema addChild(String stem, int version, Namer namer) {
        String name = child(stem, version)
                .orElseGet(() -> new ColumnNames(namer, schema.names(), true, Set::of).child(stem, version));
        return schema.with(schema.names().with(schema.names().features().withOther(stem + "/" + version, name)));
    }

    private static MappedColumn named(ColumnVote vote, List<MappedColumn> columns, ColumnNames names) {
        List<MappedColumn> earlier = columns.stream()
                .filter(column -> column.sourceName().equals(vote.sourceName()))
                .toList();
        int version = earlier.size() + 1;
        ColumnNames.Given given =
                names.give(earlier.isEmpty() ? vote.stem() : earlier.get(0).stem(), version, vote.type());
        return column(vote, vote.type(), given.stem(), version, given.names());
    }

    private static MappedColumn column(ColumnVote vote, ColumnType type, String stem, int version, List<String> names) {
        return new MappedColumn(
                new UUID(0, 0),
                vote.sourceName(),
                "",
                type,
                "",
                stem,
                version,
                names,
                MappedColumn.Status.COPIED,
                null);
    }

    private static boolean isWider(ColumnType type, ColumnType other) {
        return other.kind() == ColumnKind.SHORT_TEXT && type.kind() != ColumnKind.SHORT_TEXT;
    }
}

package io.spsync.engine.schema;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Destination;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Membership;
import io.spsync.engine.state.SharedSchema;
import io.spsync.engine.state.SourceIds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;

/** The combined tables of one run. Safe for many threads. */
public final class CombinedTables {
    private final Destination destination;
    private final SourceIds sources;
    private final Exclusions exclusions;
    private final boolean writes;
    private final Function<String, List<Member>> members;
    private final Map<String, CombinedTable> tables = new ConcurrentSkipListMap<>();

    /** A list of a combined table, with its stored mapping and its columns now. */
    public record Member(SelectedList selected, Mapping mapping, List<SourceColumn> columns) {}

    /**
     * @param writes false to keep every change in memory, as a dry run does
     * @param members reads the lists that share the table of a stem, those of other shards too
     */
    public CombinedTables(
            Destination destination,
            SourceIds sources,
            Exclusions exclusions,
            boolean writes,
            Function<String, List<Member>> members) {
        this.exclusions = exclusions;
        this.destination = destination;
        this.sources = sources;
        this.writes = writes;
        this.members = members;
    }

    /** Empty for a list that has tables of its own. */
    public Optional<CombinedTable> of(Mapping mapping) {
        return Optional.ofNullable(mapping.membership()).map(member -> of(member.owner(), mapping));
    }

    /** Those that have been asked for. */
    public Collection<CombinedTable> all() {
        return tables.values();
    }

    CombinedTable of(String key, Mapping first) {
        return tables.computeIfAbsent(key, unused -> new CombinedTable(destination, key, first, writes));
    }

    /** The list's table, once it has a name for each column that the list wants. */
    CombinedTable withColumnsOf(Member list) {
        CombinedTable table = of(list.selected().owner(), list.mapping());
        if (!votes(list).stream().allMatch(table.names()::holds)) {
            table.register(() -> votes(list), () -> {
                List<Member> all = members.apply(list.selected().tableStem());
                // A word that excludes a column in one list does so in all, so every list is matched before any votes.
                all.forEach(this::filter);
                all.forEach(member -> exclusions.holds().survey(member.selected(), member.mapping(), member.columns()));
                return all.stream().flatMap(member -> votes(member).stream()).toList();
            });
        }
        return table;
    }

    private ColumnFilter filter(Member list) {
        exclusions.tables().add(list.selected());
        return exclusions.filter(list.selected().list(), list.selected().settings(), list.mapping(), list.columns());
    }

    private List<ColumnVote> votes(Member list) {
        ColumnFilter filter = filter(list);
        List<ColumnVote> votes = new ArrayList<>();
        for (SourceColumn column :
                new ColumnChoice(list.selected(), list.mapping(), list.columns(), filter, exclusions.holds()).wanted) {
            if (column.type().kind() != ColumnKind.UNTYPED) {
                votes.add(new ColumnVote(
                        list.selected(),
                        column.name(),
                        filter.masks().asStored(column).type(),
                        ColumnMatcher.stem(list.selected(), filter, column),
                        filter.rename(column.name()).isPresent(),
                        votes.size(),
                        ReportColumns.isWanted(list.selected(), filter, column)));
            }
        }
        return votes;
    }

    /** The list's place in its table. A lookup keeps the target that it had while that one's site cannot be read. */
    Membership membership(SelectedList selected, Mapping before, List<Layout.Field> fields) {
        SharedSchema schema = of(selected.owner(), before).schema();
        Map<String, Membership.RowId> rowIds = new TreeMap<>(
                before.membership() == null ? Map.of() : before.membership().rowIds());
        for (Layout.Field field : fields) {
            SourceColumn.LookupTarget lookup = field.source().lookup();
            if (field.source().type().kind() == ColumnKind.LOOKUP) {
                String name = field.issueColumn();
                SelectedList target = lookup == null
                        ? null
                        : exclusions
                                .targetList(selected.list().site(), lookup.listId())
                                .selected();
                Membership.RowId known = rowIds.get(name);
                String targetId = lookup == null ? "" : lookup.listId().toString();
                int source = Optional.ofNullable(target)
                        .filter(SelectedList::combined)
                        .flatMap(list -> sources.find(list.key()))
                        .orElse(known != null && known.targetList().equals(targetId) ? known.targetSource() : 0);
                String column =
                        field.child() == null ? requireNonNull(schema.rowIds().get(name)) : "lookup_row_id";
                rowIds.put(name, new Membership.RowId(column, targetId, source));
            }
        }
        return new Membership(selected.owner(), sources.of(selected.key()), schema.generation(), rowIds);
    }
}

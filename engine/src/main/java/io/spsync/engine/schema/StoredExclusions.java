package io.spsync.engine.schema;

import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.Site;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.Lineage;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Withheld;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * Applies the config's exclusions to a list that no run reads any more, going by its stored mapping alone. Such a list
 * has no settings of its own, so only the defaults and the exclusions in the lists that it looks up count.
 */
public final class StoredExclusions {
    /** SharePoint's own columns, by internal name and English title. */
    private static final Map<String, String> STANDARD = Map.of(
            "Author",
            "Created By",
            "Editor",
            "Modified By",
            "Created",
            "Created",
            "Modified",
            "Modified",
            "ContentType",
            "Content Type",
            "FileSizeDisplay",
            "File Size");

    private final Exclusions exclusions;
    private final List<ListState> states;

    /** @param states of all the replication's lists, once those of this run are current */
    public StoredExclusions(Exclusions exclusions, List<ListState> states) {
        this.exclusions = exclusions;
        this.states = states;
    }

    /** The mapping with what must go marked as erasing. It is the same mapping when there is nothing. */
    public Mapping apply(SelectedList list, Mapping before) {
        List<SourceColumn> standard = STANDARD.entrySet().stream()
                .map(column -> ColumnFilter.byName(column.getKey(), column.getValue()))
                .toList();
        ColumnFilter filter = new ColumnFilter(list.settings(), before, standard, exclusions.remembered(list.list()));
        Withheld last = before.withheld();
        Set<String> erasing = new LinkedHashSet<>(last.erasing());
        Set<String> omitted = new LinkedHashSet<>(last.standard());
        StandardColumns.omitted(filter::forbids, true).stream()
                .filter(omitted::add)
                .forEach(erasing::add);
        List<MappedColumn> columns = new ArrayList<>();
        for (MappedColumn column : before.columns()) {
            boolean lookup = column.type().kind() == ColumnKind.LOOKUP;
            if (!column.holdsValues()) {
                columns.add(column);
            } else if (filter.forbids(column.sourceName()) || (!lookup && isDerived(column, before, filter))) {
                columns.add(column.with(MappedColumn.Status.ERASING));
            } else if (lookup && showsExcluded(column, list.list().site())) {
                erasing.add(column.names().get(column.names().size() - 1));
                columns.add(column.with(new Lineage(List.of(), "")));
            } else {
                columns.add(column);
            }
        }
        return before.with(columns)
                .with(new Withheld(last.sources(), last.textless(), List.copyOf(omitted), List.copyOf(erasing)));
    }

    private static boolean isDerived(MappedColumn column, Mapping mapping, ColumnFilter filter) {
        Lineage lineage = column.lineage();
        // A column that was copied although its input was already left out had been named in add_columns.
        return lineage != null
                && lineage.inputs().stream()
                        .anyMatch(input -> filter.forbids(input)
                                && !mapping.withheld().sources().contains(input));
    }

    private boolean showsExcluded(MappedColumn lookup, Site site) {
        Lineage lineage = lookup.lineage();
        for (ListState state : states) {
            Exclusions.Neighbour target =
                    exclusions.neighbour(site, UUID.fromString(state.identity().listId()));
            if (target.target() == null
                    || !target.target().key().equals(ListKey.of(target.target().replication(), state))) {
                continue;
            }
            Set<String> excluded = new HashSet<>();
            exclusions.remembered(target.list()).values().forEach(excluded::addAll);
            if (target.settings().includeColumns().isEmpty()) {
                excluded.addAll(state.mapping().withheld().sources());
            }
            for (String column : excluded) {
                // Format 1 kept no lineage, only a digest of what a lookup showed.
                if (lineage == null
                        ? lookup.recipe()
                                .endsWith(Uuids.of(target.list().id() + " " + column)
                                        .toString())
                        : lineage.inputs().contains(target.list().id() + "/" + column)) {
                    return true;
                }
            }
        }
        return false;
    }
}

package io.spsync.engine.schema;

import io.spsync.core.Nearest;
import io.spsync.core.SyncException;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.Holding;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Masks;
import io.spsync.engine.state.Withheld;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Works out what the config keeps out of a list's tables, and which stored values must therefore be erased. */
final class Withholding {
    final List<String> changes = new ArrayList<>();
    final Withheld withheld;
    /** Whether a standard column that was left out is wanted again, or a hold now covers other values. */
    final boolean reread;

    /** @param lineages once they have traced every column */
    Withholding(
            SelectedList selected,
            Mapping before,
            ColumnFilter filter,
            ColumnChoice choice,
            Lineages lineages,
            Masks masks,
            TableMembers members,
            boolean localTimes) {
        requireIncludesMatch(selected, before, filter, members);
        Withheld last = before.withheld();
        List<String> standard =
                StandardColumns.omitted(filter::forbids, selected.list().library(), localTimes);
        Set<String> erasing = new LinkedHashSet<>(last.erasing());
        erasing.addAll(lineages.erasing);
        // A list whose own columns were all left out has rows all the same.
        boolean plannedBefore = !before.columns().isEmpty() || !last.sources().isEmpty();
        for (String column : standard) {
            if (!last.standard().contains(column) && plannedBefore) {
                erasing.add(column);
                changes.add("Erase " + column + ", which the config now leaves out.");
            }
        }
        last.standard().stream()
                .filter(column -> !standard.contains(column))
                .forEach(column -> changes.add("Copy " + column + " again."));
        Holding holding =
                new Holding(List.copyOf(choice.held), List.copyOf(choice.emptied), List.copyOf(lineages.waiting));
        boolean otherValues = !holding.emptied().equals(last.holding().emptied())
                || !holding.textless().equals(last.holding().textless());
        if (otherValues && plannedBefore) {
            changes.add("Read the columns again that draw on a held column or list.");
        }
        reread = otherValues || !standard.containsAll(last.standard());
        withheld = new Withheld(
                List.copyOf(choice.leftOut),
                List.copyOf(lineages.textless),
                standard,
                List.copyOf(erasing),
                holding,
                masks);
    }

    /** A typo in {@code include_columns} would erase the column that it meant to keep, for good in deleted rows. */
    private static void requireIncludesMatch(
            SelectedList selected, Mapping before, ColumnFilter filter, TableMembers members) {
        List<MappedColumn> losing = before.columns().stream()
                .filter(entry -> entry.holdsValues()
                        && !filter.forbids(entry.sourceName())
                        && filter.exclusion(entry.sourceName()).isPresent())
                .toList();
        for (String word : filter.unmatched()) {
            // A site of a combined table may simply lack a column that the others have.
            Set<String> elsewhere = members.meanings(word);
            boolean suspect =
                    losing.stream().anyMatch(entry -> elsewhere.isEmpty() || elsewhere.contains(entry.sourceName()));
            if (suspect && selected.own().includeColumns().contains(word)) {
                throw SyncException.config(
                        "include_columns names '" + word + "', which is no column of " + selected.subject()
                                + ", so nothing was erased.",
                        Nearest.advice(
                                word,
                                losing.stream()
                                        .map(MappedColumn::sourceName)
                                        .distinct()
                                        .toList()));
            }
        }
    }
}

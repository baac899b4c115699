package io.spsync.engine.schema;

import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.engine.naming.Namer;
import io.spsync.engine.state.FeatureTables;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where a column would fork, moves the list to a fresh table instead, in which the column keeps its name. */
final class TableFork {
    private TableFork() {}

    /** A child table is a table of its own, so it forks as it does everywhere. */
    static Plan plan(Mapping before, Namer namer, Function<Mapping, Plan> planner) {
        Plan usual = planner.apply(before);
        List<MappedColumn> entries = usual.mapping().columns();
        List<MappedColumn> added = entries.subList(before.columns().size(), entries.size());
        List<MappedColumn> replaced = before.columns().stream()
                .filter(old -> isInMain(old)
                        && added.stream().anyMatch(successor -> isInMain(successor) && successor.isVersionOf(old)))
                .toList();
        if (replaced.isEmpty()) {
            return usual;
        }
        List<String> former = Stream.concat(before.formerTables().stream(), Stream.of(before.table()))
                .toList();
        String table = namer.table(former.get(0), "_v" + (former.size() + 1));
        Plan forked = planner.apply(new Mapping(
                table,
                before.view(),
                before.columns().stream()
                        .map(old -> replaced.contains(old) ? nameless(old) : old)
                        .toList(),
                before.inferred(),
                before.matched(),
                before.displayNames(),
                former,
                before.features().forked(),
                before.withheld(),
                null,
                before.localZone()));
        String warning = "The type of "
                + replaced.stream().map(MappedColumn::sourceName).distinct().collect(Collectors.joining(", "))
                + " changed, or the column was made anew: " + before.table()
                + " keeps its old values and is no longer updated, and every item goes to " + table + "."
                + historyMove(before.features(), forked.mapping().features());
        return new Plan(
                forked.mapping(),
                forked.schema(),
                forked.layout(),
                forked.skipped(),
                Stream.concat(Stream.of("Create " + table + "."), forked.changes().stream())
                        .toList(),
                Stream.concat(Stream.of(warning), forked.warnings().stream()).toList(),
                Stream.concat(Stream.of(warning), forked.forks().stream()).toList(),
                true,
                forked.formulasMayLeak());
    }

    private static String historyMove(FeatureTables before, FeatureTables after) {
        return before.history() == null || after.history() == null
                ? ""
                : " Likewise " + before.history() + " stays, and versions go to " + after.history() + ".";
    }

    private static boolean isInMain(MappedColumn column) {
        return !column.type().multiple() && !column.names().isEmpty();
    }

    /** It stays in the mapping, which only grows, but has nothing in the new table. */
    private static MappedColumn nameless(MappedColumn old) {
        return new MappedColumn(
                old.id(),
                old.sourceName(),
                old.title(),
                ColumnType.single(ColumnKind.UNTYPED),
                old.recipe(),
                old.stem(),
                old.version(),
                List.of(),
                MappedColumn.Status.RETIRED,
                null);
    }
}

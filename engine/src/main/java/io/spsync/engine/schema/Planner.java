package io.spsync.engine.schema;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.naming.Namer;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Membership;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Works out a list's next mapping from its last one. It writes nothing.
 *
 * @param features lets each per-item feature declare its tables
 */
public record Planner(
        Destination destination,
        Source source,
        Exclusions exclusions,
        CombinedTables combined,
        Consumer<TableDraft> features) {
    public Plan plan(SelectedList selected, Mapping before, List<SourceColumn> schema) {
        Capabilities.NameRules rules = destination.capabilities().names();
        boolean forksTables = destination.capabilities().upkeep().forksTables();
        Function<Mapping, Plan> from =
                mapping -> plan(selected, mapping, schema, () -> ColumnNames.foreign(destination, before));
        Plan plan = forksTables ? TableFork.plan(before, new Namer(rules), from) : from.apply(before);
        long width =
                StandardColumns.of(selected.list().library(), plan.mapping().localZone() != null)
                                .size()
                        + (plan.layout().groups() ? 1L : 0L)
                        + plan.mapping().columns().stream()
                                .filter(column -> !column.type().multiple())
                                .mapToLong(column -> column.names().size())
                                .sum();
        if (width > rules.maxColumns()) {
            throw SyncException.refused(
                    "The table of " + selected.subject() + " needs " + width + " columns, and the destination allows "
                            + rules.maxColumns() + ".",
                    "Leave some out with exclude_columns or include_columns."
                            + (before.columns().isEmpty()
                                    ? ""
                                    : " Columns that the table has already still count. Only `spsync reset` frees them, which loses the list's deleted rows, its frozen columns, and history that SharePoint no longer retains."));
        }
        return plan;
    }

    private Plan plan(
            SelectedList selected, Mapping before, List<SourceColumn> schema, Supplier<Set<String>> foreignColumns) {
        Capabilities capabilities = destination.capabilities();
        exclusions.holds().survey(selected, before, schema);
        CombinedTable table = selected.combined()
                ? combined.withColumnsOf(new CombinedTables.Member(selected, before, schema))
                : null;
        SharedNames shared = table == null ? null : table.names();
        ColumnFilter filter = exclusions.filter(selected.list(), selected.settings(), before, schema);
        filter.requireMatches(selected);
        filter.requireExcludable(selected);
        ColumnChoice choice = new ColumnChoice(selected, before, schema, filter, exclusions.holds());
        filter.masks().requireSuitable(selected, choice.wanted, filter::forbids);
        Lineages lineages = new Lineages(exclusions, selected, before, schema, filter);
        ColumnNames names = new ColumnNames(
                new Namer(capabilities.names()), before, selected.list().library(), foreignColumns);
        ColumnMatcher matcher = new ColumnMatcher(
                selected, before, filter, choice, names, !capabilities.upkeep().forksTables(), shared);

        List<SourceColumn> sources =
                choice.wanted.stream().map(lineages::resolve).toList();
        List<SourceColumn> wanted = sources.stream()
                .map(filter.masks()::asStored)
                .map(column -> shared == null ? column : shared.asStored(column))
                .toList();
        List<MappedColumn> entries = matcher.match(wanted);
        for (int i = 0; i < entries.size(); i++) {
            entries.set(i, lineages.trace(entries.get(i), i < before.columns().size()));
        }
        ReportColumns reports = new ReportColumns(selected, before, entries, sources, filter, names, shared, source);
        MaskPlan masks = new MaskPlan(before, entries, filter.masks(), lineages::maskOfText, filter::forbids, true);
        Withholding withholding = new Withholding(
                selected,
                before,
                filter,
                choice,
                lineages,
                masks.masks(),
                exclusions.tables().members(selected),
                reports.zone != null);
        Map<String, String> displayNames = shared != null
                ? shared.displayNames(entries)
                : selected.reportingViews() ? names.displayNames(entries) : before.displayNames();
        TableDraft draft = new TableDraft(
                selected,
                before,
                schema,
                entries,
                Layout.fields(entries, sources, masks.masks(), reports.zone),
                names,
                table == null ? names::child : table::childName);
        features.accept(draft);

        Membership membership = table == null ? null : combined.membership(selected, before, draft.fields());
        List<String> stale = membership == null ? List.of() : membership.changesSince(before.membership());
        Map<String, ColumnType> inferred = new TreeMap<>();
        schema.stream()
                .filter(SourceColumn::inferred)
                .forEach(column -> inferred.put(column.id().toString(), column.type()));
        Mapping mapping = new Mapping(
                before.table(),
                before.view(),
                List.copyOf(entries),
                inferred,
                filter.chosen(),
                displayNames,
                before.formerTables(),
                draft.names(),
                withholding.withheld,
                membership,
                reports.zone);
        return new Plan(
                mapping,
                schema,
                Layout.of(mapping, draft, capabilities.search().strings()),
                choice.skipped,
                Stream.of(
                                matcher.changes,
                                withholding.changes,
                                lineages.changes,
                                masks.changes,
                                reports.changes,
                                draft.changes(),
                                stale)
                        .flatMap(List::stream)
                        .toList(),
                Stream.of(choice.warnings, matcher.warnings, lineages.warnings, draft.warnings())
                        .flatMap(List::stream)
                        .toList(),
                matcher.forks,
                matcher.reread
                        || withholding.reread
                        || lineages.reread
                        || masks.reread
                        || !reports.changes.isEmpty()
                        || !stale.isEmpty(),
                lineages.formulasMayLeak);
    }
}

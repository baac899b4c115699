package io.spsync.engine.run;

import io.spsync.core.destination.StoredTable;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.Discovery;
import io.spsync.engine.privacy.Retention;
import io.spsync.engine.reporting.Forecast;
import io.spsync.engine.reporting.ReportingView;
import io.spsync.engine.schema.Claims;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.Plan;
import io.spsync.engine.schema.StoredSchema;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.OwedWork.Kind;
import io.spsync.engine.sync.PendingWork;
import io.spsync.engine.sync.PlannedList;
import io.spsync.engine.sync.RunContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans lists as a run would, and tells of it instead of doing it. */
public record DryRun(RunContext context, RunSelection selection) {
    public Discovery explore() {
        QuotaEstimate estimate = new QuotaEstimate(selection);
        Optional<Retention> retention = Retention.of(context, selection.replication());
        List<Discovery.ListPlan> lists = Workers.map(
                context.tuning().parallelLists(),
                selection.lists(),
                list -> plan(list.ready(), retention, estimate),
                (list, failure) -> {
                    if (list instanceof ListSelection.Ready) {
                        estimate.addFailing();
                    }
                    return new Discovery.ListPlan(list.name(), List.of(), List.of(), List.of(), List.of(), failure);
                });
        return new Discovery(
                lists,
                selection.others(),
                Stream.concat(selection.warnings().stream(), selection.heldListsWarnings().stream())
                        .toList(),
                estimate.ofARun(),
                estimate.ofTheDailyChecks(),
                selection.stored().stream()
                        .filter(selection.unread())
                        .flatMap(state -> retention.flatMap(rule -> rule.forecast(state)).stream())
                        .toList(),
                estimate.ofAPoll(),
                estimate.unsizedLists());
    }

    private Discovery.ListPlan plan(ListSelection.Ready ready, Optional<Retention> retention, QuotaEstimate estimate) {
        SelectedList selected = ready.selected();
        ListState state = context.store().list(selected.key()).value();
        List<SourceColumn> columns =
                context.cache().columnsNow(selected.list(), ready.first().inferredById(), true);
        Plan plan = context.plan(selected, ready.first(), columns);
        PlannedList list = new PlannedList(context, selected, plan, state);
        StoredSchema storedSchema = list.storedSchema();
        list.checkConfig();
        storedSchema.checkFits(context.destination());
        Claims.newOnes(context.destination(), selected, state, plan.mapping(), storedSchema);
        PendingWork pending = PendingWork.of(list);
        List<String> changes = new ArrayList<>(plan.changes());
        changes.addAll(pending.repairs());
        changes.addAll(pending.reasons());
        if (!state.isNew()
                && pending.reasons().isEmpty()
                && (pending.reread()
                        || state.owed().has(Kind.REREAD)
                        || selection.options().fullRefresh())) {
            changes.add("Read every item again.");
        }

        retention.flatMap(rule -> rule.forecast(state)).ifPresent(changes::add);
        Forecast forecast = new Forecast(changes, copied(plan.layout()), new AtomicLong());
        context.features().forEach(feature -> feature.dryRun(list, forecast));
        if (selected.reportingViews()) {
            viewChange(list, plan.mapping().view()).ifPresent(changes::add);
        }
        estimate.add(list, columns, forecast.dailyUnitsAnItem().get());
        return new Discovery.ListPlan(ready.name(), forecast.copied(), plan.skipped(), changes, plan.warnings(), null);
    }

    private static List<Discovery.Copied> copied(Layout layout) {
        return layout.fields().stream()
                .filter(field -> !field.columns().isEmpty())
                .map(field -> new Discovery.Copied(
                        field.source(),
                        Objects.requireNonNullElse(field.child(), layout.main()).name(),
                        field.columns(),
                        null,
                        field.masking() == null ? null : field.masking().mask()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private Optional<String> viewChange(PlannedList list, String view) {
        Optional<StoredTable> stored = context.destination().describe(view);
        if (stored.isPresent() && !list.ownsView(stored.get())) {
            throw ReportingView.nameTaken(view);
        }
        return stored.isEmpty() ? Optional.of("Create the view " + view + ".") : Optional.empty();
    }
}

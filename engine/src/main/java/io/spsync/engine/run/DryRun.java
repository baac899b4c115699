package io.spsync.engine.run;

import io.spsync.core.destination.StoredTable;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.Version;
import io.spsync.engine.Discovery;
import io.spsync.engine.Engine;
import io.spsync.engine.RunOptions;
import io.spsync.engine.features.embeddings.EmbeddingReport;
import io.spsync.engine.features.permissions.ItemGrants;
import io.spsync.engine.reporting.ReportingView;
import io.spsync.engine.rows.RowIds;
import io.spsync.engine.schema.Claims;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.PendingWork;
import io.spsync.engine.schema.Plan;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.schema.StoredSchema;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.sync.RunContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans lists as a run would, and tells of it instead of doing it. */
public final class DryRun {
    private static final int UNITS_A_PAGE = 2;
    private static final int ITEMS_A_PAGE = 999;
    /** Its columns, and its changes. */
    private static final int IDLE_UNITS_A_LIST = UNITS_A_PAGE + 1;

    private final RunContext context;
    private final RunOptions options;
    private final AtomicLong idleUnits = new AtomicLong();
    private final AtomicLong dailyUnits = new AtomicLong();

    public DryRun(RunContext context, RunOptions options) {
        this.context = context;
        this.options = options;
    }

    public Discovery explore(RunSelection selection) {
        List<Discovery.ListPlan> lists = Workers.map(
                context.tuning().parallelLists(),
                selection.choices(),
                choice -> plan(Engine.ready(choice)),
                (choice, failure) ->
                        new Discovery.ListPlan(choice.name(), List.of(), List.of(), List.of(), List.of(), failure));
        return new Discovery(
                lists,
                selection.others(),
                selection.warnings(),
                selection.siteUnits() + idleUnits.get(),
                dailyUnits.get());
    }

    private Discovery.ListPlan plan(ListSelection.Ready choice) {
        SelectedList target = choice.target();
        ListState state = context.store().list(target.key()).value();
        Mapping before = choice.first();
        Plan plan = context.plan(target, before, context.source().columns(target.list(), before.inferredById(), true));
        StoredSchema storedSchema = new StoredSchema(context.destination(), plan);
        context.guard().check(context.destination(), target, state, plan, storedSchema);
        storedSchema.checkFits(context.destination());
        Claims.newOnes(context.destination(), target, state, plan.mapping(), storedSchema);
        PendingWork pending = PendingWork.of(
                target, context.source().identity(), state, plan, storedSchema, context.issuesGeneration());
        List<String> changes = new ArrayList<>(plan.changes());
        changes.addAll(pending.repairs());
        changes.addAll(pending.reasons());
        plan.layout().versioning().logs().stream()
                .filter(log -> !storedSchema.exists(log.table().name()))
                .forEach(log -> changes.add("Read the entries of " + log.column() + " into "
                        + log.table().name() + ", at " + Version.UNITS_AN_ITEM
                        + " units for each item that has been edited."));
        if (target.permissions()
                && state.mapping.permissions() != null
                && !state.permissions.follows(
                        target.readersSeeAll(), !plan.layout().omits(StandardColumns.AUTHOR_ID))) {
            changes.add("Work out again who may see each item, as the rules for that have changed.");
        }
        if (!state.listId.isEmpty()
                && pending.reasons().isEmpty()
                && (pending.reread() || state.owesReread || options.fullRefresh())) {
            changes.add("Read every item again.");
        }

        changes.addAll(new EmbeddingReport(context.destination(), target, plan.layout(), storedSchema).changes());
        if (target.reportingViews()) {
            viewChange(state, plan.mapping().view()).ifPresent(changes::add);
        }
        long lookupTargets = plan.layout().sources().stream()
                .flatMap(column -> Stream.ofNullable(column.lookup()))
                .map(SourceColumn.LookupTarget::listId)
                .distinct()
                .count();
        long items = storedSchema.has(plan.mapping().table(), StandardColumns.DELETED_AT)
                ? RowIds.scan(context.destination(), plan.mapping().table())
                        .live()
                        .getLongCardinality()
                : 0;
        idleUnits.addAndGet(IDLE_UNITS_A_LIST + lookupTargets);
        dailyUnits.addAndGet(UNITS_A_PAGE
                * (items / ITEMS_A_PAGE + (plan.mapping().inferred().isEmpty() ? 1L : 2L)));

        if (target.permissions()) {
            dailyUnits.addAndGet(
                    Duration.ofDays(1).dividedBy(ItemGrants.REFRESH_AFTER) * target.permissionUnits() * items);
        }

        List<Discovery.Copied> copied = plan.layout().fields().stream()
                .filter(field -> !field.columns().isEmpty())
                .map(field -> new Discovery.Copied(
                        field.source(),
                        field.child() == null
                                ? plan.mapping().table()
                                : field.child().name(),
                        field.columns(),
                        logOf(plan.layout(), field)))
                .toList();
        return new Discovery.ListPlan(choice.name(), copied, plan.skipped(), changes, plan.warnings(), null);
    }

    private static @Nullable String logOf(Layout layout, Layout.Field field) {
        return layout.versioning().logs().stream()
                .filter(log -> layout.fields().get(log.field()).equals(field))
                .map(log -> log.table().name())
                .findFirst()
                .orElse(null);
    }

    private Optional<String> viewChange(ListState state, String view) {
        Optional<StoredTable> stored = context.destination().describe(view);
        if (stored.isPresent() && !ReportingView.isOurs(state, stored.get())) {
            throw ReportingView.nameTaken(view);
        }
        return stored.isEmpty() ? Optional.of("Create the view " + view + ".") : Optional.empty();
    }
}

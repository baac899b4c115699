package io.spsync.engine;

import io.spsync.core.destination.StoredTable;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.Version;
import io.spsync.engine.embedding.EmbeddingReport;
import io.spsync.engine.permissions.Readers;
import io.spsync.engine.plan.Choice;
import io.spsync.engine.plan.Claims;
import io.spsync.engine.plan.Debts;
import io.spsync.engine.plan.Layout;
import io.spsync.engine.plan.Plan;
import io.spsync.engine.plan.StandardColumns;
import io.spsync.engine.plan.Survey;
import io.spsync.engine.plan.Target;
import io.spsync.engine.reporting.ReportingView;
import io.spsync.engine.rows.RowIds;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.sync.Workplace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans lists as a run would, and tells of it instead of doing it. */
final class Explorer {
    private static final int UNITS_A_PAGE = 2;
    private static final int ITEMS_A_PAGE = 999;
    /** Its columns, and its changes. */
    private static final int IDLE_UNITS_A_LIST = UNITS_A_PAGE + 1;

    private final Workplace place;
    private final RunOptions options;
    private final AtomicLong idleUnits = new AtomicLong();
    private final AtomicLong dailyUnits = new AtomicLong();

    Explorer(Workplace place, RunOptions options) {
        this.place = place;
        this.options = options;
    }

    Discovery explore(Selection selection) {
        List<Discovery.ListPlan> lists = Workers.map(
                place.tuning().parallelLists(),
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

    private Discovery.ListPlan plan(Choice.Ready choice) {
        Target target = choice.target();
        ListState state = place.store().list(target.key()).value();
        Mapping before = choice.first();
        Plan plan = place.plan(target, before, place.source().columns(target.list(), before.inferredById(), true));
        Survey survey = new Survey(place.destination(), plan);
        place.guard().check(place.destination(), target, state, plan, survey);
        survey.checkFits(place.destination());
        Claims.newOnes(place.destination(), target, state, plan.mapping(), survey);
        Debts debts = Debts.of(target, place.source().identity(), state, plan, survey, place.issuesGeneration());
        List<String> changes = new ArrayList<>(plan.changes());
        changes.addAll(debts.repairs());
        changes.addAll(debts.reasons());
        plan.layout().versioning().logs().stream()
                .filter(log -> !survey.exists(log.table().name()))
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
                && debts.reasons().isEmpty()
                && (debts.reread() || state.owesReread || options.fullRefresh())) {
            changes.add("Read every item again.");
        }

        changes.addAll(new EmbeddingReport(place.destination(), target, plan.layout(), survey).changes());
        if (target.reportingViews()) {
            viewChange(state, plan.mapping().view()).ifPresent(changes::add);
        }
        long lookupTargets = plan.layout().sources().stream()
                .flatMap(column -> Stream.ofNullable(column.lookup()))
                .map(SourceColumn.LookupTarget::listId)
                .distinct()
                .count();
        long items = survey.has(plan.mapping().table(), StandardColumns.DELETED_AT)
                ? RowIds.scan(place.destination(), plan.mapping().table())
                        .live()
                        .getLongCardinality()
                : 0;
        idleUnits.addAndGet(IDLE_UNITS_A_LIST + lookupTargets);
        dailyUnits.addAndGet(UNITS_A_PAGE
                * (items / ITEMS_A_PAGE + (plan.mapping().inferred().isEmpty() ? 1L : 2L)));

        if (target.permissions()) {
            dailyUnits.addAndGet(
                    Duration.ofDays(1).dividedBy(Readers.REFRESH_AFTER) * target.permissionUnits() * items);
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
        Optional<StoredTable> stored = place.destination().describe(view);
        if (stored.isPresent() && !ReportingView.isOurs(state, stored.get())) {
            throw ReportingView.nameTaken(view);
        }
        return stored.isEmpty() ? Optional.of("Create the view " + view + ".") : Optional.empty();
    }
}

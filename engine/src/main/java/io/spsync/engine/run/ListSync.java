package io.spsync.engine.run;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ListReader;
import io.spsync.engine.Event;
import io.spsync.engine.RunOptions;
import io.spsync.engine.catalog.ListRunTracker;
import io.spsync.engine.people.ListPeople;
import io.spsync.engine.repair.Eraser;
import io.spsync.engine.repair.MaskApplier;
import io.spsync.engine.repair.Relocation;
import io.spsync.engine.repair.RowPurger;
import io.spsync.engine.schema.KnownTables;
import io.spsync.engine.schema.Plan;
import io.spsync.engine.schema.StoredSchema;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.CheckTimes;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.OwedWork.Kind;
import io.spsync.engine.sync.BatchApplier;
import io.spsync.engine.sync.Decisions;
import io.spsync.engine.sync.ItemFeature;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.ListCommitter;
import io.spsync.engine.sync.ListReading;
import io.spsync.engine.sync.ListStats;
import io.spsync.engine.sync.Retries;
import io.spsync.engine.sync.RunContext;
import io.spsync.engine.sync.SchemaMigrator;
import io.spsync.engine.sync.SchemaTracker;
import io.spsync.engine.sync.Turn;
import io.spsync.engine.sync.ViewUpdater;
import io.spsync.engine.sync.ViewsAndComments;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;

/** One run of one list, under its lock. */
public final class ListSync {
    /** Each column without a declared type may cause one. */
    private static final int MAX_REPLANS = 100;

    private final RunContext context;
    private final ListSelection.Ready selection;
    private final RunOptions options;
    private final boolean repair;
    private final ListStats stats;
    private final ListRunTracker entry;
    private final SchemaTracker schema;
    private final Turn turn;
    private final KnownTables known;
    private boolean refreshDue;
    private boolean rereadForFeature;
    private Optional<IdleMarks.Mark> unsavedMark = Optional.empty();

    /** @param repair whether the full refresh is that of {@code verify --repair} */
    public ListSync(
            RunContext context,
            ListSelection.Ready selection,
            RunOptions options,
            boolean repair,
            ListStats stats,
            ListRunTracker entry,
            Turn turn,
            KnownTables known) {
        this.context = context;
        this.turn = turn;
        this.known = known;
        this.selection = selection;
        this.options = options;
        this.repair = repair;
        this.stats = stats;
        this.entry = entry;
        this.schema = new SchemaTracker(context, selection.selected(), options.fullRefresh());
        this.refreshDue = options.fullRefresh();
    }

    /** Throws {@link Turn.Over} if the list's read is to go on in its next turn. */
    public void run() {
        Retries.run(context.tuning().time(), () -> {
            Destination.Lock lock = selection
                    .selected()
                    .key()
                    .lock(context.destination(), selection.selected().subject());
            try (lock) {
                entry.began();
                settle();
            } finally {
                if (lock.lost()) {
                    Decisions.log(selection.name(), "Read every item again, as the lock was lost.");
                    Retries.run(context.tuning().time(), this::oweReread);
                }
            }
        });
    }

    /** The state of a list that was idle, which the caller must commit. */
    Optional<IdleMarks.Mark> unsavedMark() {
        return unsavedMark;
    }

    /**
     * Rows that were under way when the lock was lost may have landed on newer ones. The re-read is saved without the lock:
     * a run that holds it meets a changed revision, and starts again from the state.
     */
    private void oweReread() {
        ListCommitter committer =
                new ListCommitter(context, selection.selected().key());
        if (!committer.state().isNew()) {
            committer.state().oweRereadFromStart();
            committer.save();
        }
    }

    private void settle() {
        for (int replans = 0; replans < MAX_REPLANS; replans++) {
            try {
                if (attempt()) {
                    return;
                }
            } catch (SchemaTracker.Changed expected) {
                Decisions.log(selection.name(), "Plan again, as the columns or their types changed during the read.");
            }
        }
        throw new SyncException(
                ErrorCode.SOURCE_REPLY,
                "The columns of " + selection.selected().subject() + " kept changing while it was read.",
                "Run again once nobody is editing them.");
    }

    /** Returns false if a feature has made more reading owed, which takes another attempt. */
    private boolean attempt() {
        unsavedMark = Optional.empty();
        SelectedList selected = selection.selected();
        ListCommitter committer = new ListCommitter(context, selected.key());
        ListState state = committer.state();
        if (state.isRetired()) {
            // Its site was retired after this run had chosen it.
            return true;
        }
        Plan plan = schema.plan(state, state.isNew() ? selection.first().with(List.of()) : state.mapping());
        // Otherwise this run or another may have altered the tables since they were looked at.
        boolean unaltered = !state.unfinished()
                && state.mapping().equals(selection.first())
                && plan.mapping().equals(state.mapping());
        StoredSchema tables = new StoredSchema(context.destination(), plan, unaltered ? known.confirm(plan) : Map.of());
        ListAttempt attempt = new ListAttempt(context, selected, plan, schema, tables, committer, stats, turn);
        // A run that stopped after its last rows has not finished their tables.
        boolean idleSoFar = !state.unfinished() && state.times().last(Check.CHANGED) <= state.lastCurrent();
        SchemaMigrator.apply(attempt);
        stats.planned(plan);
        entry.planned(attempt);
        Decisions.log(selection.name(), plan);
        new ViewUpdater(attempt).updateBeforeRows();
        tidy(attempt);
        new Relocation(attempt).follow();
        List<ItemFeature.Session> features = context.features().stream()
                .flatMap(feature -> feature.start(attempt).stream())
                .toList();
        features.forEach(feature -> committer.amendWith(feature::beforeCommit));

        ListPeople people = context.people(selected, plan, stats::warn);
        List<SyncException> failures = new ArrayList<>();
        OptionalLong currentAsOf;
        try (ListReader reader = context.open(selected, plan, people, state.evidence(), stats::warn)) {
            ListReading reading = new ListReading(reader, people, context.mapper(selected, plan, people), stats::warn);
            currentAsOf = new SyncLoop(
                            attempt, reading, new BatchApplier(attempt, reading, features), options.allowMassDelete())
                    .run();
            new RowPurger(attempt).trimFormerTables();
            boolean rereadOwed = state.owed().has(Kind.REREAD);
            features.forEach(
                    feature -> feature.settle(reading, options.fullRefresh()).ifPresent(failures::add));
            // A version may give the login of someone whom the items' rows have only as unresolved.
            // Only once, since each attempt gives the features a new time budget.
            if (!rereadOwed && state.owed().has(Kind.REREAD) && failures.isEmpty() && !rereadForFeature) {
                rereadForFeature = true;
                committer.save();
                return false;
            }
        }
        finish(attempt, idleSoFar, currentAsOf);
        committer.flushEvents();
        entry.finished(attempt, options.fullRefresh());
        if (state.mayHaveRemnants()) {
            stats.leftRemnants();
        }
        Map<String, String> comments = new TreeMap<>();
        features.forEach(feature -> comments.putAll(feature.comments()));
        // Last, so that trouble with a view never holds back the rows.
        new ViewsAndComments(attempt, comments).present();
        if (committer.committed()) {
            unsavedMark = Optional.empty();
        }
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
        return true;
    }

    private void tidy(ListAttempt attempt) {
        ListState state = attempt.state();
        RowPurger purger = new RowPurger(attempt);
        boolean masked = MaskApplier.applyPending(attempt);
        Eraser.eraseExcluded(attempt);
        context.features().forEach(feature -> feature.erase(attempt));
        if (masked) {
            // The plan still has the masks as pending.
            throw new SchemaTracker.Changed();
        }
        boolean leftovers = attempt.storedSchema().isEmpty(attempt.main().name())
                && (attempt.issues().mayExist()
                        || !attempt.state().mapping().childTables().stream().allMatch(attempt.storedSchema()::isEmpty));
        if (refreshDue && state.lastCurrent() != 0) {
            state.events()
                    .addOnce(
                            repair
                                    ? attempt.event(
                                            Event.Kind.REPAIR, "Every item is read again, as verify found differences.")
                                    : attempt.event(
                                            Event.Kind.FULL_REFRESH,
                                            "Every item is read again, as a full refresh was asked for."));
        }
        if (refreshDue || leftovers) {
            purger.removeOrphans();
        }
        if (state.owed().has(Kind.PURGE) || (refreshDue && state.settings().hardDeletes())) {
            purger.purge();
        }
        if (refreshDue) {
            Decisions.log(selection.name(), "Read every item again, as a full refresh was asked for.");
            state.oweFullRefresh();
            context.features().forEach(feature -> feature.fullRefresh(attempt));
            attempt.committer().save();
            refreshDue = false;
        }
    }

    private void finish(ListAttempt attempt, boolean wasIdle, OptionalLong currentAsOf) {
        ListState state = attempt.state();
        long now = context.now().toEpochMilli();
        List<Table> tables = attempt.storedSchema().allTables().stream()
                .map(attempt.items()::stored)
                .toList();
        if (attempt.committer().wroteRows() || !wasIdle || context.destination().awaitsFinish(tables)) {
            context.combined()
                    .of(state.mapping())
                    .ifPresentOrElse(
                            table -> table.oweFinish(tables),
                            () -> context.destination().finish(tables));
            state.contents()
                    .filledOnly(attempt.plan().layout().tables().stream()
                            .map(Table::name)
                            .filter(table -> !attempt.items()
                                    .describe(table)
                                    .map(StoredTable::empty)
                                    .orElse(true))
                            .toList());
        } else if (context.commits().costly()
                && !attempt.committer().committed()
                && !state.times().dailyCheckUnsaved()
                && now - state.lastCurrent() < CheckTimes.COSTLY_SAVE_EVERY.toMillis()) {
            return;
        }
        long lastCurrent = state.lastCurrent();
        boolean canWait = wasIdle
                && IdleMarks.arePossible(context)
                && !attempt.committer().committed()
                && !state.times().dailyCheckUnsaved()
                && state.events().all().isEmpty();
        state.times().mark(Check.CURRENT, currentAsOf.orElse(now));
        state.events().ended();
        if (canWait) {
            unsavedMark = Optional.of(
                    new IdleMarks.Mark(selection, attempt.committer().change(), lastCurrent, context.now()));
        } else {
            attempt.committer().save();
        }
    }
}

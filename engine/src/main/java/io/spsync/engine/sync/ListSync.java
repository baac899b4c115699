package io.spsync.engine.sync;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ListReader;
import io.spsync.engine.RunOptions;
import io.spsync.engine.embedding.ListEmbeddings;
import io.spsync.engine.plan.Choice;
import io.spsync.engine.plan.Plan;
import io.spsync.engine.plan.Survey;
import io.spsync.engine.plan.Target;
import io.spsync.engine.rows.People;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One run of one list, under its lock. */
public final class ListSync {
    /** Each column without a declared type may cause one. */
    private static final int MAX_REPLANS = 100;

    private static final Duration IDLE_SAVE_EVERY = Duration.ofHours(1);

    private final Workplace place;
    private final Choice.Ready choice;
    private final RunOptions options;
    private final Tally tally;
    private final Schema schema;
    private boolean refreshDue;

    public ListSync(Workplace place, Choice.Ready choice, RunOptions options, Tally tally) {
        this.place = place;
        this.choice = choice;
        this.options = options;
        this.tally = tally;
        this.schema = new Schema(place, choice.target(), options.fullRefresh());
        this.refreshDue = options.fullRefresh();
    }

    public static Destination.Lock lock(Destination destination, ListKey key, String subject) {
        return destination
                .tryLock(key.state())
                .orElseThrow(() -> new SyncException(
                        ErrorCode.LOCKED,
                        "Another run is writing " + subject + ".",
                        "Wait for it to finish, then run again."));
    }

    public void run() {
        Retries.of(place.tuning().time(), () -> {
            Destination.Lock lock = lock(
                    place.destination(), choice.target().key(), choice.target().subject());
            try (lock) {
                return settle();
            } finally {
                if (lock.lost()) {
                    Retries.of(place.tuning().time(), this::oweReread);
                }
            }
        });
    }

    /**
     * Rows that were under way when the lock was lost may have landed on newer ones. The debt is stored without the lock:
     * a run that holds it meets a changed revision, and starts again from the state.
     */
    private boolean oweReread() {
        Ledger ledger = new Ledger(place, choice.target().key());
        if (!ledger.state().listId.isEmpty()) {
            ledger.state().oweReread();
            ledger.save();
        }
        return true;
    }

    private boolean settle() {
        for (int replans = 0; replans < MAX_REPLANS; replans++) {
            try {
                attempt();
                return true;
            } catch (Schema.Changed expected) {
                // Planned anew from the stored state.
            }
        }
        throw new SyncException(
                ErrorCode.SOURCE_REPLY,
                "The columns of " + choice.target().subject() + " kept changing while it was read.",
                "Run again once nobody is editing them.");
    }

    private void attempt() {
        Target target = choice.target();
        Ledger ledger = new Ledger(place, target.key());
        ListState state = ledger.state();
        Plan plan = schema.plan(state, state.listId.isEmpty() ? choice.first().with(List.of()) : state.mapping);
        Job job = new Job(place, target, plan, new Survey(place.destination(), plan), ledger, tally);
        // A run that stopped after its last rows has not finished their tables.
        boolean idleSoFar = !state.unfinished() && state.changedAt <= state.checkedAt;
        Reshaper.apply(job);
        tally.planned(plan);
        new ViewKeeper(job).updateBeforeRows();
        tidy(job);
        new Relocation(job).follow();
        Optional<ListEmbeddings> embeddings = EmbeddingHost.prepare(job);

        People people = place.people(target, tally::warn);
        Optional<SyncException> unversioned = Optional.empty();
        try (ListReader reader = place.open(target, plan, people, state.evidence(), tally::warn)) {
            new CatchUp(job, schema, reader, people, options.allowMassDelete()).run();
            new Housekeeper(job).trimFormerTables();
            PermissionKeeper.refresh(job, reader, options.fullRefresh());
            if (state.history.pending()) {
                unversioned =
                        new HistoryKeeper(job, schema, reader, people).settle(Turn.of(job, options.fullRefresh()));
            }
        }
        Optional<SyncException> unembedded = embeddings.flatMap(ListEmbeddings::settle);
        finish(job, idleSoFar);
        if (state.mayHaveRemnants()) {
            tally.leftRemnants();
        }
        // Last, so that trouble with a view never holds back the rows.
        new Presenter(job, embeddings.map(ListEmbeddings::comments).orElse(Map.of())).present();
        Optional<SyncException> late = unversioned.or(() -> unembedded);
        if (late.isPresent()) {
            throw late.get();
        }
    }

    private void tidy(Job job) {
        ListState state = job.state();
        Housekeeper housekeeper = new Housekeeper(job);
        Eraser.eraseExcluded(job);
        new HistoryEnds(job).settle();
        PermissionKeeper.eraseUnwanted(job);
        PermissionKeeper.adoptRules(job);
        boolean leftovers = job.survey().isEmpty(job.main().name())
                && (state.issuesGeneration != 0
                        || !job.state().mapping.childTables().stream().allMatch(job.survey()::isEmpty));
        if (refreshDue || leftovers) {
            housekeeper.removeOrphans();
        }
        if (state.owesPurge || (refreshDue && state.hardDeletes)) {
            housekeeper.purge();
        }
        if (refreshDue) {
            state.forgetPosition();
            state.owesReread = true;
            state.lookupCursors = Map.of();
            state.evidence = Map.of();
            state.permissions.oweAll(place.now());
            state.owePresentation();
            job.ledger().save();
            refreshDue = false;
        }
    }

    private void finish(Job job, boolean wasIdle) {
        ListState state = job.state();
        long now = place.now().toEpochMilli();
        List<Table> tables = job.survey().allTables();
        if (job.ledger().wroteRows() || !wasIdle || place.destination().awaitsFinish(tables)) {
            place.destination().finish(tables);
            state.filledTables = job.plan().layout().tables().stream()
                    .map(Table::name)
                    .filter(table -> !place.destination()
                            .describe(table)
                            .map(StoredTable::empty)
                            .orElse(true))
                    .toList();
        } else if (place.commits().costly()
                && !job.ledger().committed()
                && !state.dailyCheckUnsaved()
                && now - state.checkedAt < IDLE_SAVE_EVERY.toMillis()) {
            return;
        }
        state.checkedAt = now;
        job.ledger().save();
    }
}

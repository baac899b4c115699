package io.spsync.engine.run;

import io.spsync.engine.Held;
import io.spsync.engine.Listener;
import io.spsync.engine.Memory;
import io.spsync.engine.PollLimits;
import io.spsync.engine.RunReport;
import io.spsync.engine.features.permissions.PermissionExpiry;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.people.UnusedPeople;
import io.spsync.engine.privacy.PendingErasures;
import io.spsync.engine.privacy.Retention;
import io.spsync.engine.repair.FileScrubber;
import io.spsync.engine.repair.ResetRemnants;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.state.ListState;
import io.spsync.engine.sync.RunContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One run, poll or repair: its lists, and then the work that must wait until none of them is being written. */
public final class WritingRun {
    private final RunContext context;

    private final RunSelection selection;

    private final Listener listener;
    private final Turns turns;
    private final CatalogUpdate catalog;
    private final Runner runner;

    private final Optional<Retention> retention;
    private final PendingErasures erasures;
    private final List<String> warnings = new ArrayList<>();

    public WritingRun(RunFactory runs, RunSelection selection, Memory memory, Turns turns) {
        this.context = runs.forWriting(selection);
        this.selection = selection;
        this.listener = runs.listener();
        this.turns = turns;
        this.catalog = new CatalogUpdate(context, selection);
        this.runner = new Runner(context, selection, listener, memory, catalog, turns);
        this.retention = Retention.of(context, selection.replication());
        Masker masker = PendingErasures.maskerOf(selection.stored(), context.masker());
        this.erasures = new PendingErasures(context.copy(), context.features(), masker);
    }

    /** One that knows nothing of earlier polls. */
    public static WritingRun once(RunFactory runs, RunSelection selection, PollLimits limits) {
        Turns turns = new Turns(limits, new PollHistory(), runs.tuning());
        return new WritingRun(runs, selection, new Memory(Duration.ZERO), turns);
    }

    /** Runs every selected list, and does the upkeep of those that the run does not read. */
    public List<RunReport.ListRun> copy() {
        List<String> ofTables = new ArrayList<>();
        List<RunReport.ListRun> lists = runLists(selection.lists(), false, ofTables);
        runner.builtInsWarning().ifPresent(this::note);
        catalog.namesTaken().ifPresent(this::note);
        selection.heldListsWarnings().forEach(this::note);
        ofTables.forEach(this::warn);
        featureWarnings(lists).forEach(this::warn);
        new UnreadLists(context, selection)
                .eraseExcluded(runner.withRemnants()::add)
                .forEach(this::warn);
        retention.ifPresent(this::purge);
        finish(lists, !selection.options().isNarrowed());
        new RemovedLists(context.copy(), selection).emptyViews().forEach(this::warn);
        new PermissionExpiry(context.copy()).withdraw(selection.stored()).forEach(this::warn);
        return lists;
    }

    /** Runs only these lists, in which {@code verify} found differences. */
    public List<RunReport.ListRun> repair(List<ListSelection> damaged) {
        List<String> ofTables = new ArrayList<>();
        List<RunReport.ListRun> lists = runLists(damaged, true, ofTables);
        ofTables.forEach(this::warn);
        finish(lists, false);
        return lists;
    }

    public List<Held> held() {
        return Stream.concat(runner.heldColumns().stream(), selection.heldLists().stream())
                .toList();
    }

    /** Those about the whole run. The listener has heard them. */
    public List<String> warnings() {
        return warnings;
    }

    /** @param ofTables gets the warnings about combined tables */
    private List<RunReport.ListRun> runLists(List<ListSelection> lists, boolean repair, List<String> ofTables) {
        retention.ifPresent(Retention::noteSlowClock);
        // What cannot be finished now is tried again after the lists, and reported then.
        erasures.follow(selection.directory()::mentions);
        return new CombinedFinish(context, selection).apply(runner.run(lists, repair), ofTables);
    }

    private void purge(Retention rule) {
        List<ListState> lists = selection.stored().stream()
                .filter(selection.selects().or(selection.unread()))
                .toList();
        rule.purge(lists, runner.withRemnants()::add).forEach(this::warn);
    }

    private void finish(List<RunReport.ListRun> lists, boolean whole) {
        erasures.follow(List::of).ifPresent(this::warn);
        if (selection.exclusions().mayErase() || selection.replication().purgeDeletedAfter() != null) {
            String warning = "People whom only erased values pointed at may still be in sp_users.";
            context.copy()
                    .tryOrWarn(warning, () -> UnusedPeople.remove(context.destination()))
                    .ifPresent(this::warn);
        }
        catalog.finish(lists, whole).ifPresent(this::warn);
        new FileScrubber(context.destination()).expunge(runner.withRemnants()).ifPresent(this::warn);
        if (!Thread.currentThread().isInterrupted()) {
            new ResetRemnants(context.destination()).clear().ifPresent(this::warn);
        }
    }

    private Stream<String> featureWarnings(List<RunReport.ListRun> lists) {
        boolean complete = !lists.isEmpty()
                && !selection.options().isNarrowed()
                && selection.options().shard().count() == 1
                && turns.deferred().isEmpty()
                && lists.stream().allMatch(list -> list.failure() == null);
        return complete
                ? context.features().stream().flatMap(feature -> feature.warnings(selection.replication()).stream())
                : Stream.empty();
    }

    private void note(String note) {
        warnings.add(note);
        listener.noted(null, note);
    }

    private void warn(String warning) {
        warnings.add(warning);
        listener.warned(null, warning);
    }
}

package io.spsync.engine.run;

import io.spsync.core.SyncException;
import io.spsync.engine.Held;
import io.spsync.engine.Listener;
import io.spsync.engine.Memory;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.features.permissions.PermissionExpiry;
import io.spsync.engine.people.UnusedPeople;
import io.spsync.engine.privacy.PendingErasures;
import io.spsync.engine.repair.ResetRemnants;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.sync.Retries;
import io.spsync.engine.sync.RunContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One run, poll or repair: its lists, and then the work that must wait until none of them is being written. */
public final class WritingRun {
    private final RunContext context;
    private final Replication replication;
    private final RunSelection selection;
    private final RunOptions options;
    private final Listener listener;
    private final Turns turns;
    private final CatalogUpdate catalog;
    private final Runner runner;
    private final CombinedFinish combined;
    private final Purges purges;
    private final PendingErasures erasures;
    private final List<String> warnings = new ArrayList<>();

    public WritingRun(
            RunContext context,
            RunSelection selection,
            RunOptions options,
            Listener listener,
            Memory memory,
            Turns turns) {
        this.context = context;
        this.replication = selection.context().replication();
        this.selection = selection;
        this.options = options;
        this.listener = listener;
        this.turns = turns;
        this.catalog = new CatalogUpdate(context, replication, selection, options);
        this.runner = new Runner(context, selection, listener, options, memory, catalog, turns);
        this.combined = new CombinedFinish(context, replication, selection, options);
        this.purges = new Purges(context, selection, options);
        this.erasures = new PendingErasures(
                context.destination(),
                context.features(),
                context.events(),
                PendingErasures.maskerOf(selection.stored(), context.masker()),
                context.tuning().time());
    }

    /** Runs every selected list, and does the upkeep of those that the run does not read. */
    public List<RunReport.ListRun> copy() {
        prepare();
        List<RunReport.ListRun> lists = combined.apply(runner.run(selection.lists()));
        runner.builtInsWarning().ifPresent(this::note);
        catalog.namesTaken().ifPresent(this::note);
        selection.heldListsWarnings().forEach(this::note);
        combined.warnings().forEach(this::warn);
        featureWarnings(lists).forEach(this::warn);
        runner.eraseUnread().forEach(this::warn);
        runner.purge(purges).forEach(this::warn);
        finish(lists, !options.isNarrowed());
        new RemovedLists(context.destination(), replication)
                .emptyViews(selection, options)
                .forEach(this::warn);
        new PermissionExpiry(
                        context.destination(),
                        replication.name(),
                        context.tuning().time())
                .withdraw(selection.stored())
                .forEach(this::warn);
        return lists;
    }

    /** Runs only these lists, in which {@code verify} found differences. */
    public List<RunReport.ListRun> repair(List<ListSelection> damaged) {
        prepare();
        List<RunReport.ListRun> lists = combined.apply(runner.repair(damaged));
        combined.warnings().forEach(this::warn);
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

    private void prepare() {
        purges.prepare();
        // What cannot be finished now is tried again after the lists, and reported then.
        erasures.follow(selection.directory()::mentions);
    }

    private void finish(List<RunReport.ListRun> lists, boolean whole) {
        erasures.follow(List::of).ifPresent(this::warn);
        removeUnusedPeople().ifPresent(this::warn);
        catalog.finish(lists, whole).ifPresent(this::warn);
        runner.expunge().ifPresent(this::warn);
        if (!Thread.currentThread().isInterrupted()) {
            new ResetRemnants(context.destination()).clear().ifPresent(this::warn);
        }
    }

    private Stream<String> featureWarnings(List<RunReport.ListRun> lists) {
        boolean complete = !lists.isEmpty()
                && !options.isNarrowed()
                && options.shard().count() == 1
                && turns.deferred().isEmpty()
                && lists.stream().allMatch(list -> list.failure() == null);
        return complete
                ? context.features().stream().flatMap(feature -> feature.warnings(replication).stream())
                : Stream.empty();
    }

    /** Returns a warning if it could not, in which case the next run tries again. */
    private Optional<String> removeUnusedPeople() {
        boolean mayErase = selection.exclusions().mayErase() || replication.purgeDeletedAfter() != null;
        if (!mayErase || Thread.currentThread().isInterrupted()) {
            return Optional.empty();
        }
        try {
            Retries.run(context.tuning().time(), () -> UnusedPeople.remove(context.destination()));
            return Optional.empty();
        } catch (SyncException failure) {
            return Optional.of(
                    "People whom only erased values pointed at may still be in sp_users. " + failure.problem());
        }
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

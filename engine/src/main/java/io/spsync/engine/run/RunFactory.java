package io.spsync.engine.run;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.embedding.Embedder;
import io.spsync.core.source.Source;
import io.spsync.engine.EmbeddingRule;
import io.spsync.engine.Listener;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.Tuning;
import io.spsync.engine.events.SetupEvents;
import io.spsync.engine.mask.KeyGuard;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.people.UsersTable;
import io.spsync.engine.replace.Replacements;
import io.spsync.engine.reporting.ReportingView;
import io.spsync.engine.schema.CombinedTables;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SelectionContext;
import io.spsync.engine.select.SourceCache;
import io.spsync.engine.state.FormerLists;
import io.spsync.engine.state.SourceIds;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.sync.CopyContext;
import io.spsync.engine.sync.GroupCommit;
import io.spsync.engine.sync.Retries;
import io.spsync.engine.sync.RunContext;
import io.spsync.engine.sync.StoredList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an engine was given. It finds the lists that a command is about, and makes the context that they share. */
public record RunFactory(
        Replication replication,
        Source source,
        Destination destination,
        Listener listener,
        Tuning tuning,
        @Nullable Embedder embedder,
        Masker masker) {
    public RunFactory with(Listener newListener, Masker newMasker) {
        return new RunFactory(replication, source, destination, newListener, tuning, embedder, newMasker);
    }

    /** It signs in. */
    public CopyContext copy() {
        return CopyContext.of(destination, replication.name(), tuning.time(), source.identity());
    }

    public void announce(List<ListSelection> lists) {
        listener.planned(lists.stream().map(ListSelection::name).toList());
    }

    public RunSelection select(RunOptions options) {
        return select(options, new SourceCache(source), false);
    }

    public void requireCapabilities() {
        if (replication.embedding() != null) {
            EmbeddingRule.requireIn(destination.capabilities());
        }
        if (replication.reportingViews()) {
            ReportingView.requireIn(destination.capabilities());
        }
        if (replication.hasGroups() && !destination.capabilities().upkeep().combinesLists()) {
            throw SyncException.config(
                    "An entry of the config names many sites, but this kind of destination cannot combine their lists in one table.",
                    "Give each site an entry with a url of its own, or choose an SQL or lake destination.");
        }
        Replacements.requireIn(destination, replication);
    }

    /**
     * It writes nothing.
     *
     * @param frugal whether to leave out the entries that the state shows {@code --list} not to be about
     */
    public RunSelection select(RunOptions options, SourceCache cache, boolean frugal) {
        requireCapabilities();
        KeyGuard keys = new KeyGuard(masker);
        keys.requireKey(replication);
        RunSelection selection = findLists(options, cache, frugal);
        keys.requireSameKey(replication, selection.stored());
        return selection;
    }

    /** The same, for a command that needs neither a mask key nor any capability of the destination. */
    public RunSelection findLists(RunOptions options, SourceCache cache, boolean frugal) {
        Retries.of(tuning.time(), () -> new StateStore(destination).checkFormat(replication.name()));
        // Signing in fails the whole command, rather than every site in turn.
        source.identity();
        RunSelection selection = new Selector(this, cache, options).select(frugal);
        selection.warnings().forEach(warning -> listener.warned(null, warning));
        return selection;
    }

    RunContext forWriting(RunSelection selection) {
        if (replication.embedding() != null && embedder == null) {
            throw new IllegalStateException("A replication that embeds needs an embedder");
        }
        return Retries.of(tuning.time(), () -> {
            long issuesGeneration = OwnTables.ensure(destination);
            selection.save(destination);
            RunContext context =
                    context(selection, SourceIds.assign(destination, selection.listKeys()), issuesGeneration, true);
            Runnable storeHeldLists = new HeldListRecords(context.copy(), selection, listener)::update;
            // Where nothing is held, only a change of the config can leave records to remove.
            new SetupEvents(destination, context.events(), replication)
                    .record(selection.options().shard(), source.identity(), selection.stored(), storeHeldLists);
            if (replication.holdsNewLists()) {
                storeHeldLists.run();
            }
            // A stopped run may have left events in the state of lists that will never be read again.
            selection.stored().stream()
                    .filter(state -> !state.events().all().isEmpty() && selection.maintains(state))
                    .forEach(state -> context.copy().ifUnlocked(context.copy().key(state), StoredList::flushEvents));
            return context;
        });
    }

    public RunContext forReading(RunSelection selection) {
        return context(
                selection,
                SourceIds.preview(destination, selection.listKeys()),
                OwnTables.issuesGeneration(destination),
                false);
    }

    private RunContext context(RunSelection selection, SourceIds sources, long issuesGeneration, boolean writes) {
        MemberSurvey members = new MemberSurvey(selection.everyList(), selection.cache(), tuning.parallelLists());
        boolean sharesCommits =
                replication.hasGroups() && destination.capabilities().commits().costly() && tuning.parallelLists() > 1;
        return new RunContext(
                source,
                copy(),
                selection.cache(),
                selection.exclusions(),
                selection.guard(),
                masker,
                selection.directory(),
                new UsersTable(destination, selection.directory()),
                sources,
                new FormerLists(selection.stored()),
                new CombinedTables(destination, sources, selection.exclusions(), writes, members),
                sharesCommits ? Optional.of(new GroupCommit(destination, tuning.parallelLists())) : Optional.empty(),
                Features.all(embedder),
                tuning,
                issuesGeneration);
    }

    public SelectionContext selectionContext() {
        return SelectionContext.load(replication, new SourceCache(source), destination, tuning.time());
    }
}

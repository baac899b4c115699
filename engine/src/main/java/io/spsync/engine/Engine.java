package io.spsync.engine;

import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.embedding.Embedder;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.Source;
import io.spsync.core.source.Usage;
import io.spsync.engine.adopt.AdoptionPlanner;
import io.spsync.engine.adopt.ListAdoption;
import io.spsync.engine.events.EventLog;
import io.spsync.engine.events.SetupEvents;
import io.spsync.engine.features.permissions.PermissionExpiry;
import io.spsync.engine.mask.KeyGuard;
import io.spsync.engine.mask.MaskTypes;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.people.UsersTable;
import io.spsync.engine.replace.Replacements;
import io.spsync.engine.reporting.ReportingView;
import io.spsync.engine.run.DriftFinder;
import io.spsync.engine.run.DryRun;
import io.spsync.engine.run.Features;
import io.spsync.engine.run.HeldListRecords;
import io.spsync.engine.run.LeftoverEvents;
import io.spsync.engine.run.MemberSurvey;
import io.spsync.engine.run.MergedReports;
import io.spsync.engine.run.PollHistory;
import io.spsync.engine.run.RunSelection;
import io.spsync.engine.run.SchemaDescriber;
import io.spsync.engine.run.SchemaNews;
import io.spsync.engine.run.SiteResolver;
import io.spsync.engine.run.Turns;
import io.spsync.engine.run.Workers;
import io.spsync.engine.run.WritingRun;
import io.spsync.engine.schema.CombinedTables;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.select.EntrySites;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SelectionContext;
import io.spsync.engine.select.SiteLists;
import io.spsync.engine.select.SourceCache;
import io.spsync.engine.state.FormerLists;
import io.spsync.engine.state.SourceIds;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.sync.GroupCommit;
import io.spsync.engine.sync.ListStats;
import io.spsync.engine.sync.Retries;
import io.spsync.engine.sync.RunContext;
import io.spsync.engine.verify.ChangeWatches;
import io.spsync.engine.verify.ListVerifier;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one replication's copy current. The caller opens and closes the source and the destination.
 *
 * <p>A list's failure is in the report; what fails the whole command is thrown as a {@link SyncException}. Interrupting
 * the calling thread stops the work within seconds, with all that was committed kept.
 */
public final class Engine {
    private final Replication replication;
    private final Source source;
    private final Destination destination;
    private final Listener listener;
    private final Tuning tuning;
    private final @Nullable Embedder embedder;
    private Masker masker = new Masker(Optional::empty);

    public Engine(Replication replication, Source source, Destination destination, Listener listener, Tuning tuning) {
        this(replication, source, destination, listener, tuning, null);
    }

    /** @param embedder needed to run or repair a replication that embeds, and the caller's to close */
    public Engine(
            Replication replication,
            Source source,
            Destination destination,
            Listener listener,
            Tuning tuning,
            @Nullable Embedder embedder) {
        this.embedder = embedder;
        this.replication = destination.capabilities().upkeep().removesDeleted()
                ? replication.with(Replication.Deletes.HARD)
                : replication;
        this.source = source;
        this.destination = destination;
        this.listener = listener;
        this.tuning = tuning;
    }

    /**
     * Gives it the secret of the {@code hash} mask, and returns it.
     *
     * @param key asked for only by work that needs a hash
     */
    public Engine withMaskKey(Supplier<Optional<Secret>> key) {
        masker = new Masker(key);
        return this;
    }

    /** Whether a column of this kind can be given the mask. */
    public static boolean maskSuits(ListSettings.Mask mask, ColumnKind kind) {
        return MaskTypes.suits(mask, kind);
    }

    /** Fails for a key of the {@code hash} mask that is too short to resist guessing. */
    public static void checkMaskKey(Secret key) {
        Masker.requireLongEnough(key);
    }

    public RunReport run(RunOptions options) {
        return poll(options, new Memory(Duration.ZERO));
    }

    /** A run that takes what changes slowly from earlier polls. Idle, it costs a unit a list and one a lookup target. */
    public RunReport poll(RunOptions options, Memory memory) {
        return poll(options, memory, PollLimits.NONE);
    }

    /** A poll that leaves to later ones whatever does not fit the limits, so that no list holds up the others. */
    public RunReport poll(RunOptions options, Memory memory, PollLimits limits) {
        Instant started = tuning.time().now();
        Usage before = source.usage();
        PollHistory history = memory.history(PollHistory.class, PollHistory::new);
        Turns turns = new Turns(limits, history, tuning);
        if (limits.quietLists() && history.isRoundOver() && memory.expireCache(started)) {
            history.beginRound();
        }
        SourceCache cache = memory.cache(SourceCache.class, () -> new SourceCache(source), started);
        cache.forgetRefusals();
        RunSelection selection;
        try {
            selection = selectToWrite(options, cache);
        } catch (SyncException failure) {
            new PermissionExpiry(destination, replication.name(), tuning.time())
                    .withdrawAfter(failure)
                    .forEach(warning -> listener.warned(null, warning));
            throw failure;
        }
        listener.planned(selection.lists().stream().map(ListSelection::name).toList());
        WritingRun run = new WritingRun(forWriting(selection, options), selection, options, listener, memory, turns);
        List<RunReport.ListRun> lists = run.copy();
        memory.noteBusyLists(history.hasBusyLists(tuning.time().now()));
        List<String> warnings = new ArrayList<>(selection.warnings());
        warnings.addAll(run.warnings());
        List<String> renamed = replacements().apply(selection.lists(), warning -> {
            warnings.add(warning);
            listener.warned(null, warning);
        });
        return new RunReport(
                renamed.isEmpty() ? lists : MergedReports.of(lists, presentAgain(renamed, options, limits)),
                List.copyOf(warnings),
                source.usage().since(before),
                Duration.between(started, tuning.time().now()),
                turns.deferred(),
                run.held());
    }

    /** The selection is refused while names are half changed, so only then is there anything to finish. */
    private RunSelection selectToWrite(RunOptions options, SourceCache cache) {
        try {
            return select(options, cache, !options.fullRefresh());
        } catch (SyncException failure) {
            if (failure.code() != ErrorCode.LOCKED || !replacements().finishStopped()) {
                throw failure;
            }
            return select(options, cache, !options.fullRefresh());
        }
    }

    private Replacements replacements() {
        return new Replacements(destination, replication.name(), tuning.time(), source.identity());
    }

    /** Runs the lists of these tables once more, which gives their views, comments and catalog the new names. */
    private List<RunReport.ListRun> presentAgain(List<String> tables, RunOptions first, PollLimits limits) {
        RunOptions options = new RunOptions(
                tables, false, first.allowMassDelete(), first.shard(), first.confirmConfig(), first.site());
        Listener news = new SchemaNews(listener);
        Engine quiet = new Engine(replication, source, destination, news, tuning, embedder);
        quiet.masker = masker;
        RunSelection selection = quiet.select(options, new SourceCache(source), true);
        Turns turns = new Turns(limits, new PollHistory(), tuning);
        return new WritingRun(
                        quiet.forWriting(selection, options),
                        selection,
                        options,
                        news,
                        new Memory(Duration.ZERO),
                        turns)
                .copy();
    }

    /** What {@link #run} would do. It writes nothing. */
    public Discovery discover(RunOptions options) {
        RunSelection selection = select(options);
        return new DryRun(forReading(selection), options).explore(selection);
    }

    /** Finds one site and its lists, and throws if the site cannot be read. It writes nothing. */
    public SiteReport site(Replication.SiteRule rule) {
        return EntrySites.report(SiteLists.ofSingle(selectionContext(), rule));
    }

    /** The same for an entry of many sites. It throws only if nothing of the entry may be copied. */
    public GroupReport group(Replication.SiteRule rule) {
        return new SiteResolver(selectionContext(), tuning)
                .entry(rule, siteId -> true)
                .report();
    }

    /** The tables that SharePoint's columns give now. It writes nothing. */
    public SchemaReport describe() {
        RunSelection selection = findLists(RunOptions.DEFAULT, new SourceCache(source), false);
        return new SchemaDescriber(forReading(selection), selection).describe();
    }

    /** How the sites of each entry that names many differ from one another now. It writes nothing. */
    public DriftReport drift() {
        RunSelection selection = findLists(RunOptions.DEFAULT, new SourceCache(source), false);
        return new DriftFinder(forReading(selection), selection, listener).find();
    }

    /** Compares every value of the copy with SharePoint. It writes nothing, and takes no lock. */
    public VerifyReport verify(RunOptions options) {
        return check(options, List.of(), (selection, checks) -> checks);
    }

    /** Verifies, gives each list that differs a full refresh, and verifies it again. */
    public VerifyReport repair(RunOptions options) {
        List<String> warnings = new ArrayList<>();
        return check(options, warnings, (selection, checks) -> {
            List<Integer> damaged = IntStream.range(0, checks.size())
                    .filter(i -> checks.get(i).differences() > 0)
                    .boxed()
                    .toList();
            if (damaged.isEmpty()) {
                return checks;
            }
            List<ListSelection> lists =
                    damaged.stream().map(selection.lists()::get).toList();
            RunOptions refresh = new RunOptions(options.lists(), true, options.allowMassDelete(), options.shard())
                    .onSite(options.site());
            listener.planned(lists.stream().map(ListSelection::name).toList());
            WritingRun run = new WritingRun(
                    forWriting(selection, options),
                    selection,
                    refresh,
                    listener,
                    new Memory(Duration.ZERO),
                    new Turns(PollLimits.NONE, new PollHistory(), tuning));
            List<RunReport.ListRun> runs = run.repair(lists);
            warnings.addAll(run.warnings());
            List<VerifyReport.ListCheck> again = compare(selection, lists);
            List<VerifyReport.ListCheck> results = new ArrayList<>(checks);
            for (int i = 0; i < damaged.size(); i++) {
                VerifyReport.ListCheck after = again.get(i);
                SyncException failure = runs.get(i).failure() == null
                        ? after.failure()
                        : runs.get(i).failure();
                long repaired = after.failure() == null
                        ? Math.max(0, checks.get(damaged.get(i)).differences() - after.differences())
                        : 0;
                results.set(
                        damaged.get(i),
                        new VerifyReport.ListCheck(
                                after.list(),
                                after.compared(),
                                after.inFlux(),
                                after.counts(),
                                after.examples(),
                                repaired,
                                failure,
                                after.frozen()));
            }
            return results;
        });
    }

    /** Which new lists would take over the tables of lists that were deleted or moved. It writes nothing. */
    public AdoptionPlan planAdoption(AdoptOptions options) {
        return plannedAdoption(options).plan();
    }

    /**
     * Hands the tables over, and leaves the new items to the next run. Safe to repeat if it was stopped, and until it has
     * finished every other command refuses the replication.
     *
     * @param plan from {@link #planAdoption}. Nothing is changed if SharePoint or the copy would now give another.
     */
    public void adopt(AdoptionPlan plan, TableProgress progress) {
        AdoptionPlanner.Planned now = plannedAdoption(plan.options());
        if (!now.plan().steps().equals(plan.steps())) {
            throw new SyncException(
                    ErrorCode.STATE_CONFLICT,
                    "The lists have changed since the adoption was planned, so nothing was changed.",
                    "Repeat the command.");
        }
        if (!now.successions().isEmpty()) {
            EventLog events = new EventLog(destination, replication.name(), tuning.time(), source.identity());
            new ListAdoption(destination, replication.name(), tuning.time(), events, progress).run(now.successions());
        }
    }

    private AdoptionPlanner.Planned plannedAdoption(AdoptOptions options) {
        requireCapabilities();
        return new AdoptionPlanner(replication, source, destination, tuning).plan(options);
    }

    /** @param warnings those that {@code then} adds */
    private VerifyReport check(
            RunOptions options,
            List<String> warnings,
            BiFunction<RunSelection, List<VerifyReport.ListCheck>, List<VerifyReport.ListCheck>> then) {
        Instant started = tuning.time().now();
        Usage before = source.usage();
        RunSelection selection = select(options);
        List<VerifyReport.ListCheck> checks = then.apply(selection, compare(selection, selection.lists()));
        return new VerifyReport(
                checks,
                Stream.concat(selection.warnings().stream(), warnings.stream()).toList(),
                source.usage().since(before),
                Duration.between(started, tuning.time().now()));
    }

    private List<VerifyReport.ListCheck> compare(RunSelection selection, List<ListSelection> lists) {
        listener.planned(lists.stream().map(ListSelection::name).toList());
        RunContext context = forReading(selection);
        try (ChangeWatches watches = new ChangeWatches()) {
            List<ListSelection> watched = Workers.map(
                    tuning.parallelLists(),
                    lists,
                    list -> {
                        watches.start(source, list.ready().selected().list());
                        return list;
                    },
                    (list, failure) -> new ListSelection.Failed(list.name(), failure));
            return Workers.map(
                    tuning.parallelLists(),
                    watched,
                    list -> {
                        VerifyReport.ListCheck check = new ListVerifier(
                                        context, list.ready(), new ListStats(list.name(), listener))
                                .verify(watches);
                        listener.finished(list.name(), null);
                        return check;
                    },
                    (list, failure) -> {
                        listener.finished(list.name(), failure);
                        return new VerifyReport.ListCheck(
                                list.name(), 0, 0, Map.of(), List.of(), 0, failure, List.of());
                    });
        }
    }

    private RunSelection select(RunOptions options) {
        return select(options, new SourceCache(source), false);
    }

    private void requireCapabilities() {
        if (replication.embedding() != null) {
            EmbeddingRule.requireIn(destination.capabilities());
        }
        if (replication.reportingViews()) {
            ReportingView.requireIn(destination.capabilities());
        }
        if (replication.hasGroups() && !destination.capabilities().upkeep().combinesLists()) {
            throw new SyncException(
                    ErrorCode.CONFIG,
                    "An entry of the config names many sites, but this kind of destination cannot combine their lists in one table.",
                    "Give each site an entry with a url of its own, or choose an SQL or lake destination.");
        }
        Replacements.requireIn(destination, replication);
    }

    private RunSelection select(RunOptions options, SourceCache cache, boolean frugal) {
        requireCapabilities();
        KeyGuard keys = new KeyGuard(masker);
        keys.requireKey(replication);
        RunSelection selection = findLists(options, cache, frugal);
        keys.requireSameKey(replication, selection.stored());
        return selection;
    }

    private RunSelection findLists(RunOptions options, SourceCache cache, boolean frugal) {
        Retries.of(tuning.time(), () -> new StateStore(destination).checkFormat(replication.name()));
        // Signing in fails the whole command, rather than every site in turn.
        source.identity();
        RunSelection selection = RunSelection.of(replication, source, cache, destination, options, tuning, frugal);
        selection.warnings().forEach(warning -> listener.warned(null, warning));
        return selection;
    }

    private RunContext forWriting(RunSelection selection, RunOptions options) {
        if (replication.embedding() != null && embedder == null) {
            throw new IllegalStateException("A replication that embeds needs an embedder");
        }
        return Retries.of(tuning.time(), () -> {
            long issuesGeneration = OwnTables.ensure(destination);
            selection.save(destination);
            RunContext context =
                    context(selection, SourceIds.assign(destination, selection.listKeys()), issuesGeneration, true);
            Runnable storeHeldLists = () -> new HeldListRecords(destination, replication, context.events(), listener)
                    .update(selection, options.shard(), !options.isNarrowed());
            // Where nothing is held, only a change of the config can leave records to remove.
            new SetupEvents(destination, context.events(), replication)
                    .record(options.shard(), source.identity(), selection.stored(), storeHeldLists);
            if (replication.holdsNewLists()) {
                storeHeldLists.run();
            }
            LeftoverEvents.write(destination, context.events(), selection, options);
            return context;
        });
    }

    private RunContext forReading(RunSelection selection) {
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
                destination,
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
                new EventLog(destination, replication.name(), tuning.time(), source.identity()),
                tuning,
                issuesGeneration);
    }

    private SelectionContext selectionContext() {
        return SelectionContext.load(replication, new SourceCache(source), destination, tuning.time());
    }
}

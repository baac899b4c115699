package io.spsync.engine;

import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.core.embedding.Embedder;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.Source;
import io.spsync.core.source.Usage;
import io.spsync.engine.adopt.AdoptionPlanner;
import io.spsync.engine.adopt.ListAdoption;
import io.spsync.engine.features.permissions.PermissionExpiry;
import io.spsync.engine.mask.MaskTypes;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.replace.Replacements;
import io.spsync.engine.run.DriftFinder;
import io.spsync.engine.run.DryRun;
import io.spsync.engine.run.MergedReports;
import io.spsync.engine.run.PollHistory;
import io.spsync.engine.run.RunFactory;
import io.spsync.engine.run.RunSelection;
import io.spsync.engine.run.SchemaChangeListener;
import io.spsync.engine.run.SchemaDescriber;
import io.spsync.engine.run.SiteResolver;
import io.spsync.engine.run.Turns;
import io.spsync.engine.run.Verification;
import io.spsync.engine.run.WritingRun;
import io.spsync.engine.select.EntrySites;
import io.spsync.engine.select.SiteLists;
import io.spsync.engine.select.SourceCache;
import io.spsync.engine.sync.CopyContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one replication's copy current. The caller opens and closes the source and the destination.
 *
 * <p>A list's failure is in the report; what fails the whole command is thrown as a {@link SyncException}. Interrupting
 * the calling thread stops the work within seconds, with all that was committed kept.
 */
public final class Engine {
    private RunFactory runs;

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
        Replication kept = destination.capabilities().upkeep().removesDeleted()
                ? replication.with(Replication.Deletes.HARD)
                : replication;
        this.runs = new RunFactory(kept, source, destination, listener, tuning, embedder, new Masker(Optional::empty));
    }

    /**
     * Gives it the secret of the {@code hash} mask, and returns it.
     *
     * @param key asked for only by work that needs a hash
     */
    public Engine withMaskKey(Supplier<Optional<Secret>> key) {
        runs = runs.with(runs.listener(), new Masker(key));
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
        Timekeeper time = runs.tuning().time();
        Instant started = time.now();
        Usage before = runs.source().usage();
        PollHistory history = memory.history(PollHistory.class, PollHistory::new);
        Turns turns = new Turns(limits, history, runs.tuning());
        if (limits.quietLists() && history.isRoundOver() && memory.expireCache(started)) {
            history.beginRound();
        }
        SourceCache cache = memory.cache(SourceCache.class, () -> new SourceCache(runs.source()), started);
        cache.forgetRefusals();
        RunSelection selection;
        try {
            selection = selectToWrite(options, cache);
        } catch (SyncException failure) {
            new PermissionExpiry(CopyContext.of(
                            runs.destination(), runs.replication().name(), time, null))
                    .withdrawAfter(failure)
                    .forEach(warning -> runs.listener().warned(null, warning));
            throw failure;
        }
        runs.announce(selection.lists());
        WritingRun run = new WritingRun(runs, selection, memory, turns);
        List<RunReport.ListRun> lists = run.copy();
        memory.noteBusyLists(history.hasBusyLists(time.now()));
        List<String> warnings = new ArrayList<>(selection.warnings());
        warnings.addAll(run.warnings());
        List<String> renamed = new Replacements(runs.copy()).apply(selection.lists(), warning -> {
            warnings.add(warning);
            runs.listener().warned(null, warning);
        });
        return new RunReport(
                renamed.isEmpty() ? lists : MergedReports.of(lists, presentAgain(renamed, options, limits)),
                List.copyOf(warnings),
                runs.source().usage().since(before),
                Duration.between(started, time.now()),
                turns.deferred(),
                run.held());
    }

    /** The selection is refused while names are half changed, so only then is there anything to finish. */
    private RunSelection selectToWrite(RunOptions options, SourceCache cache) {
        try {
            return runs.select(options, cache, !options.fullRefresh());
        } catch (SyncException failure) {
            if (failure.code() != ErrorCode.LOCKED || !new Replacements(runs.copy()).finishStopped()) {
                throw failure;
            }
            return runs.select(options, cache, !options.fullRefresh());
        }
    }

    /** Runs the lists of these tables once more, which gives their views, comments and catalog the new names. */
    private List<RunReport.ListRun> presentAgain(List<String> tables, RunOptions first, PollLimits limits) {
        RunOptions options = new RunOptions(
                tables, false, first.allowMassDelete(), first.shard(), first.confirmConfig(), first.site());
        RunFactory quiet = runs.with(new SchemaChangeListener(runs.listener()), runs.masker());
        RunSelection selection = quiet.select(options, new SourceCache(runs.source()), true);
        return WritingRun.once(quiet, selection, limits).copy();
    }

    /** What {@link #run} would do. It writes nothing. */
    public Discovery discover(RunOptions options) {
        RunSelection selection = runs.select(options);
        return new DryRun(runs.forReading(selection), selection).explore();
    }

    /** Finds one site and its lists, and throws if the site cannot be read. It writes nothing. */
    public SiteReport site(Replication.SiteRule rule) {
        return EntrySites.report(SiteLists.ofSingle(runs.selectionContext(), rule));
    }

    /** The same for an entry of many sites. It throws only if nothing of the entry may be copied. */
    public GroupReport group(Replication.SiteRule rule) {
        return new SiteResolver(runs.selectionContext(), runs.tuning())
                .entry(rule, siteId -> true)
                .report();
    }

    /** The tables that SharePoint's columns give now. It writes nothing. */
    public SchemaReport describe() {
        RunSelection selection = runs.findLists(RunOptions.DEFAULT, new SourceCache(runs.source()), false);
        return new SchemaDescriber(runs.forReading(selection), selection).describe();
    }

    /** How the sites of each entry that names many differ from one another now. It writes nothing. */
    public DriftReport drift() {
        RunSelection selection = runs.findLists(RunOptions.DEFAULT, new SourceCache(runs.source()), false);
        return new DriftFinder(runs.forReading(selection), selection, runs.listener()).find();
    }

    /** Compares every value of the copy with SharePoint. It writes nothing, and takes no lock. */
    public VerifyReport verify(RunOptions options) {
        return new Verification(runs).run(options, false);
    }

    /** Verifies, gives each list that differs a full refresh, and verifies it again. */
    public VerifyReport repair(RunOptions options) {
        RunOptions refresh = new RunOptions(
                options.lists(),
                true,
                options.allowMassDelete(),
                options.shard(),
                options.confirmConfig(),
                options.site());
        return new Verification(runs).run(refresh, true);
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
            new ListAdoption(runs.copy(), progress).run(now.successions());
        }
    }

    private AdoptionPlanner.Planned plannedAdoption(AdoptOptions options) {
        runs.requireCapabilities();
        return new AdoptionPlanner(
                        runs.replication(),
                        runs.source(),
                        new SourceCache(runs.source()),
                        runs.destination(),
                        runs.tuning())
                .plan(options);
    }
}

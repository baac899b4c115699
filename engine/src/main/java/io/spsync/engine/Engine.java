package io.spsync.engine;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.embedding.Embedder;
import io.spsync.core.source.Source;
import io.spsync.core.source.Usage;
import io.spsync.engine.embedding.Provider;
import io.spsync.engine.permissions.Lapses;
import io.spsync.engine.plan.Catalog;
import io.spsync.engine.plan.Choice;
import io.spsync.engine.reporting.ReportingView;
import io.spsync.engine.rows.OwnTables;
import io.spsync.engine.rows.UnusedPeople;
import io.spsync.engine.rows.Users;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.sync.Retries;
import io.spsync.engine.sync.Tally;
import io.spsync.engine.sync.Workplace;
import io.spsync.engine.verify.ListVerifier;
import io.spsync.engine.verify.Watches;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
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

    public RunReport run(RunOptions options) {
        return poll(options, new Memory(Duration.ZERO));
    }

    /** A run that takes what changes slowly from earlier polls. Idle, it costs a unit a list and one a lookup target. */
    public RunReport poll(RunOptions options, Memory memory) {
        Instant started = tuning.time().now();
        Usage before = source.usage();
        Lapses lapses = new Lapses(destination, replication.name(), tuning.time());
        Selection selection;
        try {
            selection = select(options, memory.catalog(source, started));
        } catch (SyncException failure) {
            lapses.withdrawAfter(failure).forEach(warning -> listener.warned(null, warning));
            throw failure;
        }
        listener.planned(selection.choices().stream().map(Choice::name).toList());
        Workplace place = forWriting(selection);
        Runner runner = new Runner(place, replication.name(), listener, options, memory);
        List<RunReport.ListRun> lists = runner.run(selection.choices());
        List<String> warnings = new ArrayList<>(selection.warnings());
        Stream.of(
                        runner.builtInsWarning().stream(),
                        unfoundColumns(place, options, lists),
                        removeUnusedPeople(selection).stream(),
                        runner.expunge().stream(),
                        new RemovedLists(destination, replication).emptyViews(selection, options).stream(),
                        lapses.withdraw(selection.stored()).stream())
                .flatMap(each -> each)
                .forEach(warning -> {
                    warnings.add(warning);
                    listener.warned(null, warning);
                });
        return new RunReport(
                lists,
                warnings,
                source.usage().since(before),
                Duration.between(started, tuning.time().now()));
    }

    /** What {@link #run} would do. It writes nothing. */
    public Discovery discover(RunOptions options) {
        Selection selection = select(options);
        return new Explorer(forReading(selection), options).explore(selection);
    }

    /** The tables that SharePoint's columns give now. It writes nothing. */
    public SchemaReport describe() {
        Selection selection = findLists(RunOptions.DEFAULT, new Catalog(source));
        return new Describer(forReading(selection), selection).describe();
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
            List<Choice> choices =
                    damaged.stream().map(selection.choices()::get).toList();
            RunOptions refresh = new RunOptions(List.of(), true, options.allowMassDelete());
            listener.planned(choices.stream().map(Choice::name).toList());
            Runner runner =
                    new Runner(forWriting(selection), replication.name(), listener, refresh, new Memory(Duration.ZERO));
            List<RunReport.ListRun> runs = runner.run(choices);
            removeUnusedPeople(selection).ifPresent(warnings::add);
            runner.expunge().ifPresent(warnings::add);
            warnings.forEach(warning -> listener.warned(null, warning));
            List<VerifyReport.ListCheck> again = compare(selection, choices);
            List<VerifyReport.ListCheck> mended = new ArrayList<>(checks);
            for (int i = 0; i < damaged.size(); i++) {
                VerifyReport.ListCheck after = again.get(i);
                SyncException failure = runs.get(i).failure() == null
                        ? after.failure()
                        : runs.get(i).failure();
                long repaired = after.failure() == null
                        ? Math.max(0, checks.get(damaged.get(i)).differences() - after.differences())
                        : 0;
                mended.set(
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
            return mended;
        });
    }

    static Choice.Ready ready(Choice choice) {
        if (choice instanceof Choice.Failed failed) {
            throw failed.failure();
        }
        return (Choice.Ready) choice;
    }

    /** @param warnings those that {@code then} adds */
    private VerifyReport check(
            RunOptions options,
            List<String> warnings,
            BiFunction<Selection, List<VerifyReport.ListCheck>, List<VerifyReport.ListCheck>> then) {
        Instant started = tuning.time().now();
        Usage before = source.usage();
        Selection selection = select(options);
        List<VerifyReport.ListCheck> checks = then.apply(selection, compare(selection, selection.choices()));
        return new VerifyReport(
                checks,
                Stream.concat(selection.warnings().stream(), warnings.stream()).toList(),
                source.usage().since(before),
                Duration.between(started, tuning.time().now()));
    }

    private List<VerifyReport.ListCheck> compare(Selection selection, List<Choice> choices) {
        listener.planned(choices.stream().map(Choice::name).toList());
        Workplace place = forReading(selection);
        try (Watches watches = new Watches()) {
            List<Choice> watched = Workers.map(
                    tuning.parallelLists(),
                    choices,
                    choice -> {
                        watches.start(source, ready(choice).target().list());
                        return choice;
                    },
                    (choice, failure) -> new Choice.Failed(choice.name(), failure));
            return Workers.map(
                    tuning.parallelLists(),
                    watched,
                    choice -> {
                        VerifyReport.ListCheck check = new ListVerifier(
                                        place, ready(choice), new Tally(choice.name(), listener))
                                .verify(watches);
                        listener.finished(choice.name(), null);
                        return check;
                    },
                    (choice, failure) -> {
                        listener.finished(choice.name(), failure);
                        return new VerifyReport.ListCheck(
                                choice.name(), 0, 0, Map.of(), List.of(), 0, failure, List.of());
                    });
        }
    }

    /** Only a run that has seen every list can tell a mistyped name from another list's column. */
    private Stream<String> unfoundColumns(Workplace place, RunOptions options, List<RunReport.ListRun> lists) {
        EmbeddingRule rule = replication.embedding();
        return rule == null
                        || lists.isEmpty()
                        || !options.lists().isEmpty()
                        || options.shard().count() > 1
                        || lists.stream().anyMatch(list -> list.failure() != null)
                ? Stream.empty()
                : place.provider().unfound(rule).stream()
                        .map(word -> "embedding.columns names '" + word
                                + "', and no list of this run copies such a column.");
    }

    /** Returns a warning if it could not, in which case the next run tries again. */
    private Optional<String> removeUnusedPeople(Selection selection) {
        if (!selection.exclusions().mayErase() || Thread.currentThread().isInterrupted()) {
            return Optional.empty();
        }
        try {
            return Retries.of(tuning.time(), () -> {
                UnusedPeople.remove(destination);
                return Optional.empty();
            });
        } catch (SyncException failure) {
            return Optional.of(
                    "People whom only excluded columns pointed at may still be in sp_users. " + failure.problem());
        }
    }

    private Selection select(RunOptions options) {
        return select(options, new Catalog(source));
    }

    private Selection select(RunOptions options, Catalog catalog) {
        if (replication.embedding() != null) {
            EmbeddingRule.requireIn(destination.capabilities());
        }
        if (replication.reportingViews()) {
            ReportingView.requireIn(destination.capabilities());
        }
        return findLists(options, catalog);
    }

    private Selection findLists(RunOptions options, Catalog catalog) {
        Retries.of(tuning.time(), () -> new StateStore(destination).checkFormat());
        // Signing in fails the whole command, rather than every site in turn.
        source.identity();
        Selection selection = Selection.of(replication, source, catalog, destination, options, tuning);
        selection.warnings().forEach(warning -> listener.warned(null, warning));
        return selection;
    }

    private Workplace forWriting(Selection selection) {
        if (replication.embedding() != null && embedder == null) {
            throw new IllegalStateException("A replication that embeds needs an embedder");
        }
        return workplace(selection, Retries.of(tuning.time(), () -> {
            long issuesGeneration = OwnTables.ensure(destination);
            selection.saveMatches();
            return issuesGeneration;
        }));
    }

    private Workplace forReading(Selection selection) {
        return workplace(selection, OwnTables.issuesGeneration(destination));
    }

    private Workplace workplace(Selection selection, long issuesGeneration) {
        return new Workplace(
                source,
                destination,
                selection.catalog(),
                selection.exclusions(),
                selection.guard(),
                selection.directory(),
                new Users(destination, selection.directory()),
                new Provider(embedder),
                tuning,
                issuesGeneration);
    }
}

package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.output.Alike;
import io.spsync.app.output.ProgressListener;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.engine.Discovery;
import io.spsync.engine.DriftReport;
import io.spsync.engine.Engine;
import io.spsync.engine.ListName;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.SchemaReport;
import io.spsync.engine.Shard;
import io.spsync.engine.VerifyReport;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One use of the engine: connects both sides, shows progress, and afterwards tells of what went wrong. */
final class EngineCommand {
    private static final int MOST_FAILURES = 10;

    private final CommandContext context;
    private final OpenReplication replication;
    private final ProgressListener progress;

    EngineCommand(CommandContext context, Config config) {
        this(context, config, Shard.WHOLE, false);
    }

    EngineCommand(CommandContext context, Config config, Shard shard, boolean quiet) {
        this.replication = context.host().open(config, shard);
        this.context = context;

        this.progress = new ProgressListener(context.terminal(), quiet);
    }

    /** @param configFile tells this record of what the webhook was told from those of other configs */
    Exit run(RunOptions options, Path configFile, Consumer<RunReport> show) {
        RunReport report = watched(() -> replication.run(options, configFile, progress));
        return conclude(
                report.warnings(),
                report.lists().stream()
                        .map(list -> new Outcome(list.list(), list.warnings(), list.failure()))
                        .toList(),
                () -> show.accept(report));
    }

    Exit discover(RunOptions options, Consumer<Discovery> show) {
        Discovery found = watched(() -> replication.read(progress, engine -> engine.discover(options)));
        return conclude(
                found.warnings(),
                found.lists().stream()
                        .map(list -> new Outcome(list.list(), list.warnings(), list.failure()))
                        .toList(),
                () -> show.accept(found));
    }

    SchemaReport describe(Destination destination) {
        try (progress;
                replication) {
            return replication.engine(destination, progress).describe();
        }
    }

    Exit conclude(SchemaReport schema, Runnable show) {
        return conclude(
                schema.warnings(),
                schema.lists().stream()
                        .map(list -> new Outcome(list.list(), List.of(), list.failure()))
                        .toList(),
                show);
    }

    Exit drift(Consumer<DriftReport> show) {
        DriftReport report = watched(() -> replication.read(progress, Engine::drift));
        Exit exit = conclude(
                report.warnings(),
                report.failures().stream()
                        .map(failure -> new Outcome(failure.list(), List.of(), failure.cause()))
                        .toList(),
                () -> show.accept(report));
        return exit != Exit.DONE && report.entries().stream().anyMatch(entry -> entry.sites() > 0)
                ? Exit.PARTLY_DONE
                : exit;
    }

    Exit verify(RunOptions options, boolean repair, Consumer<VerifyReport> show) {
        VerifyReport report = watched(() -> repair
                ? replication.write(progress, engine -> engine.repair(options))
                : replication.read(progress, engine -> engine.verify(options)));
        Exit exit = conclude(
                report.warnings(),
                report.lists().stream()
                        .map(list -> new Outcome(list.list(), List.of(), list.failure()))
                        .toList(),
                () -> show.accept(report));
        return report.lists().stream().anyMatch(list -> list.differences() > 0) ? Exit.DIFFERENT : exit;
    }

    private record Outcome(
            ListName list, List<String> warnings, @Nullable SyncException failure) {}

    private record Failure(ListName list, SyncException cause) {
        String text() {
            return cause.problem() + cause.remedy();
        }
    }

    private <T> T watched(Supplier<T> work) {
        try (progress) {
            return work.get();
        }
    }

    private Exit conclude(List<String> warnings, List<Outcome> outcomes, Runnable show) {
        warnings.forEach(warning -> progress.warned(null, warning));
        outcomes.forEach(outcome -> outcome.warnings().forEach(warning -> progress.warned(outcome.list(), warning)));
        progress.close();
        show.run();
        List<Failure> failures = outcomes.stream()
                .flatMap(outcome ->
                        Stream.ofNullable(outcome.failure()).map(cause -> new Failure(outcome.list(), cause)))
                .toList();
        tell(failures);
        return Exit.of(outcomes.size(), failures.stream().map(Failure::cause).toList());
    }

    /** An outage fails every list in much the same words, which are worth reading once. */
    private void tell(List<Failure> failures) {
        List<List<Failure>> groups = Alike.groups(
                failures,
                failure -> failure.cause().code() + Alike.pattern(failure.list(), failure.text()),
                Failure::text);
        for (List<Failure> alike : groups.stream().limit(MOST_FAILURES).toList()) {
            Failure first = alike.get(0);
            boolean same = alike.stream().allMatch(failure -> failure.text().equals(first.text()));
            String lists = Alike.names(alike.stream().map(Failure::list).toList());
            context.terminal().tellFailure(same ? lists : lists + ", for example", first.cause());
            context.trace(first.cause());
        }
        List<ListName> untold = groups.stream()
                .skip(MOST_FAILURES)
                .flatMap(List::stream)
                .map(Failure::list)
                .toList();
        if (!untold.isEmpty()) {
            context.terminal().tell("error: These failed too: " + Alike.names(untold) + ". --json has every cause.");
        }
    }
}

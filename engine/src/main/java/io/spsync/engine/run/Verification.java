package io.spsync.engine.run;

import io.spsync.core.SyncException;
import io.spsync.core.source.Usage;
import io.spsync.engine.PollLimits;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.VerifyReport;
import io.spsync.engine.VerifyReport.ListCheck;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.sync.ListStats;
import io.spsync.engine.sync.RunContext;
import io.spsync.engine.verify.ChangeWatches;
import io.spsync.engine.verify.ListVerifier;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Compares the lists of a replication with SharePoint, and may repair those that differ. */
public record Verification(RunFactory runs) {
    /** @param options those of the repair's run too */
    public VerifyReport run(RunOptions options, boolean repair) {
        Instant started = runs.tuning().time().now();
        Usage before = runs.source().usage();
        RunSelection selection = runs.select(options);
        List<ListCheck> checks = new ArrayList<>(compare(selection, selection.lists()));
        List<String> warnings = new ArrayList<>(selection.warnings());
        if (repair) {
            warnings.addAll(repair(selection, checks));
        }
        return new VerifyReport(
                List.copyOf(checks),
                List.copyOf(warnings),
                runs.source().usage().since(before),
                Duration.between(started, runs.tuning().time().now()));
    }

    /** Replaces the checks of the lists that differ, and returns warnings. */
    private List<String> repair(RunSelection selection, List<ListCheck> checks) {
        List<Integer> damaged = IntStream.range(0, checks.size())
                .filter(i -> checks.get(i).differences() > 0)
                .boxed()
                .toList();
        if (damaged.isEmpty()) {
            return List.of();
        }
        List<ListSelection> lists = damaged.stream().map(selection.lists()::get).toList();
        runs.announce(lists);
        WritingRun run = WritingRun.once(runs, selection, PollLimits.NONE);
        List<RunReport.ListRun> repairs = run.repair(lists);
        List<ListCheck> again = compare(selection, lists);
        for (int i = 0; i < damaged.size(); i++) {
            ListCheck after = again.get(i);
            SyncException failure = repairs.get(i).failure() == null
                    ? after.failure()
                    : repairs.get(i).failure();
            long repaired = after.failure() == null
                    ? Math.max(0, checks.get(damaged.get(i)).differences() - after.differences())
                    : 0;
            checks.set(
                    damaged.get(i),
                    new ListCheck(
                            after.list(),
                            after.compared(),
                            after.inFlux(),
                            after.counts(),
                            after.examples(),
                            repaired,
                            failure,
                            after.frozen()));
        }
        return run.warnings();
    }

    private List<ListCheck> compare(RunSelection selection, List<ListSelection> lists) {
        runs.announce(lists);
        RunContext context = runs.forReading(selection);
        try (ChangeWatches watches = new ChangeWatches()) {
            List<ListSelection> watched = Workers.map(
                    runs.tuning().parallelLists(),
                    lists,
                    list -> {
                        watches.start(runs.source(), list.ready().selected().list());
                        return list;
                    },
                    (list, failure) -> new ListSelection.Failed(list.name(), failure));
            return Workers.map(
                    runs.tuning().parallelLists(),
                    watched,
                    list -> {
                        ListCheck check = new ListVerifier(
                                        context, list.ready(), new ListStats(list.name(), runs.listener()))
                                .verify(watches);
                        runs.listener().finished(list.name(), null);
                        return check;
                    },
                    (list, failure) -> {
                        runs.listener().finished(list.name(), failure);
                        return new ListCheck(list.name(), 0, 0, Map.of(), List.of(), 0, failure, List.of());
                    });
        }
    }
}

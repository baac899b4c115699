package io.spsync.engine.run;

import io.spsync.core.SyncException;
import io.spsync.engine.RunReport;
import io.spsync.engine.schema.CombinedTable;
import io.spsync.engine.sync.Retries;
import io.spsync.engine.sync.RunContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is done for each combined table once its lists have run: it is finished, and its view is kept current. */
record CombinedFinish(RunContext context, RunSelection selection) {
    /**
     * Returns the lists' reports. A table that cannot be finished fails those of its lists that had succeeded.
     *
     * @param warnings to add to
     */
    List<RunReport.ListRun> apply(List<RunReport.ListRun> runs, List<String> warnings) {
        selection.stored().forEach(state -> context.combined().of(state.mapping()));
        Map<String, SyncException> failures = new HashMap<>();
        for (CombinedTable table : context.combined().all()) {
            try {
                Retries.run(context.tuning().time(), () -> {
                    table.finish();
                    warnings.addAll(new CombinedViews(context, selection).keep(table));
                });
            } catch (RuntimeException failure) {
                failures.put(table.name(), Workers.explain(failure));
            }
        }
        Set<String> reported = runs.stream()
                .flatMap(run -> Stream.ofNullable(run.list().table()))
                .collect(Collectors.toSet());
        failures.forEach((table, failure) -> {
            if (!reported.contains(table)) {
                warnings.add("The view of " + table + " may be out of date. " + failure.problem());
            }
        });
        return runs.stream()
                .map(run -> run.failure() != null
                                || !failures.containsKey(run.list().table())
                        ? run
                        : new RunReport.ListRun(
                                run.list(),
                                run.added(),
                                run.changed(),
                                run.deleted(),
                                null,
                                run.warnings(),
                                run.time(),
                                failures.get(run.list().table())))
                .toList();
    }
}

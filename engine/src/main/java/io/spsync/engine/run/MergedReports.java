package io.spsync.engine.run;

import io.spsync.engine.ListName;
import io.spsync.engine.RunReport.ListRun;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reports two passes over some of a run's lists as one. */
public final class MergedReports {
    private MergedReports() {}

    public static List<ListRun> of(List<ListRun> first, List<ListRun> second) {
        Map<ListName, ListRun> again =
                second.stream().collect(Collectors.toMap(ListRun::list, run -> run, (one, other) -> one));
        return first.stream()
                .map(run -> {
                    ListRun next = again.get(run.list());
                    return next == null ? run : merged(run, next);
                })
                .toList();
    }

    private static ListRun merged(ListRun first, ListRun second) {
        return new ListRun(
                first.list(),
                first.added() + second.added(),
                first.changed() + second.changed(),
                first.deleted() + second.deleted(),
                second.view(),
                Stream.concat(first.warnings().stream(), second.warnings().stream())
                        .distinct()
                        .toList(),
                first.time().plus(second.time()),
                first.failure() == null ? second.failure() : first.failure());
    }
}

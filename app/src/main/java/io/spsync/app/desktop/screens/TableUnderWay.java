package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.runs.Activity;
import io.spsync.app.health.Health;
import io.spsync.app.output.Alike;
import io.spsync.engine.ListName;
import java.util.Comparator;
import java.util.List;

/** How far a task has got with the lists of one table. */
public record TableUnderWay(ListName list, int lists, long finished, long items, Health health) {
    public static final int MOST_SHOWN = 25;

    /** Failures first, then those that are not done. */
    public static List<TableUnderWay> of(List<Activity.Line> lines) {
        return Alike.byTable(lines, Activity.Line::list).stream()
                .map(own -> new TableUnderWay(
                        own.get(0).list(),
                        own.size(),
                        own.stream()
                                .filter(line -> line.health() != Health.RUNNING)
                                .count(),
                        own.stream().mapToLong(Activity.Line::items).sum(),
                        own.stream()
                                .map(Activity.Line::health)
                                .max(Comparator.naturalOrder())
                                .orElseThrow()))
                .sorted(Comparator.comparing(TableUnderWay::health).reversed())
                .toList();
    }
}

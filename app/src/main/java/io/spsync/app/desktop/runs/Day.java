package io.spsync.app.desktop.runs;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a replication did on one day, which outlasts the history's entries. It is stored as JSON under these names.
 *
 * @param epochDay in this computer's time zone
 * @param runs those that copy
 * @param units of SharePoint's quota, which comparisons use too
 */
public record Day(long epochDay, long runs, long failedRuns, long rowsWritten, long units) {
    public static final int KEPT = 24;

    public static Day none(long epochDay) {
        return new Day(epochDay, 0, 0, 0, 0);
    }

    public static long of(Instant moment) {
        return LocalDate.ofInstant(moment, ZoneId.systemDefault()).toEpochDay();
    }

    /** Newest first. */
    static List<Day> with(List<Day> days, Outcome outcome) {
        long day = of(Instant.ofEpochMilli(outcome.started()));
        Map<Long, Day> all = new TreeMap<>(Comparator.reverseOrder());
        days.forEach(each -> all.put(each.epochDay(), each));
        all.put(day, all.getOrDefault(day, none(day)).plus(outcome));
        return all.values().stream().limit(KEPT).toList();
    }

    private Day plus(Outcome outcome) {
        boolean run = outcome.task().copies();
        return new Day(
                epochDay,
                runs + (run ? 1 : 0),
                failedRuns + (run && outcome.health().needsAttention() ? 1 : 0),
                rowsWritten + outcome.rowsWritten(),
                units + outcome.units());
    }
}

package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.runs.Day;
import io.spsync.app.desktop.runs.Outcome;
import io.spsync.app.desktop.web.Times;
import io.spsync.app.output.Formats;
import io.spsync.app.output.TextPlans;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/** A bar for each of the latest runs or days, oldest first, in a drawing {@link #WIDTH} by {@link #HEIGHT}. */
public record Chart(String title, String caption, List<Bar> bars) {
    public static final int WIDTH = 480;
    public static final int HEIGHT = 72;
    private static final int RUNS = 24;

    public record Bar(int x, int height, String tone, String label) {}

    static Chart of(
            String title, List<Outcome> newestFirst, ToLongFunction<Outcome> measure, LongFunction<String> words) {
        List<Outcome> runs = newestFirst.stream()
                .limit(RUNS)
                .sorted(Comparator.comparingLong(Outcome::number))
                .toList();
        long peak = runs.stream().mapToLong(measure).max().orElse(0);
        List<Bar> bars = new ArrayList<>();
        for (Outcome run : runs) {
            long value = measure.applyAsLong(run);
            bars.add(new Bar(
                    bars.size() * (WIDTH / RUNS),
                    (int) Math.max(2, HEIGHT * value / Math.max(1, peak)),
                    run.health().tone(),
                    Times.moment(run.started()) + ": " + words.apply(value)));
        }
        return new Chart(title, "peak " + words.apply(peak), bars);
    }

    /** Rows written and quota used, day by day up to today. */
    static List<Chart> daily(List<Day> stored, Instant now) {
        long last = Day.of(now);
        List<Day> days = LongStream.rangeClosed(last - Day.KEPT + 1, last)
                .mapToObj(day -> stored.stream()
                        .filter(each -> each.epochDay() == day)
                        .findFirst()
                        .orElse(Day.none(day)))
                .toList();
        return List.of(
                daily(
                        "Changes by day",
                        days,
                        Day::rowsWritten,
                        1,
                        day -> day.failedRuns() > 0,
                        day -> Formats.count(day.rowsWritten(), "row") + " in " + Formats.count(day.runs(), "run")
                                + (day.failedRuns() == 0 ? "" : ", " + Formats.number(day.failedRuns()) + " failed")),
                daily(
                        "Quota by day",
                        days,
                        Day::units,
                        TextPlans.DAILY_QUOTA,
                        day -> day.units() > TextPlans.DAILY_QUOTA,
                        day -> Formats.number(day.units()) + " of " + Formats.count(TextPlans.DAILY_QUOTA, "unit")));
    }

    private static Chart daily(
            String title,
            List<Day> days,
            ToLongFunction<Day> measure,
            long leastPeak,
            Predicate<Day> troubled,
            Function<Day, String> words) {
        long peak = days.stream().mapToLong(measure).reduce(leastPeak, Math::max);
        List<Bar> bars = new ArrayList<>();
        for (Day day : days) {
            bars.add(new Bar(
                    bars.size() * (WIDTH / Day.KEPT),
                    day.equals(Day.none(day.epochDay()))
                            ? 0
                            : (int) Math.max(2, HEIGHT * measure.applyAsLong(day) / peak),
                    troubled.test(day) ? "warn" : "good",
                    LocalDate.ofEpochDay(day.epochDay()) + ": " + words.apply(day)));
        }
        return new Chart(title, "today " + words.apply(days.get(days.size() - 1)), bars);
    }
}

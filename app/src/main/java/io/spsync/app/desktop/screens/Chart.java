package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.runs.Outcome;
import io.spsync.app.desktop.web.Times;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** A bar for each of the latest runs, oldest first, in a drawing {@link #WIDTH} by {@link #HEIGHT}. */
public record Chart(String title, String peak, List<Bar> bars) {
    public static final int WIDTH = 480;
    public static final int HEIGHT = 72;
    private static final int RUNS = 24;

    public record Bar(int x, int height, String tone, String label) {}

    static Chart of(String title, List<Outcome> history, ToLongFunction<Outcome> measure, LongFunction<String> words) {
        List<Outcome> runs = history.stream()
                .filter(outcome -> outcome.task().copies())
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
        return new Chart(title, words.apply(peak), bars);
    }
}

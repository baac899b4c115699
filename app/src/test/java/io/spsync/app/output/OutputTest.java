package io.spsync.app.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.source.Usage;
import io.spsync.engine.Discovery;
import io.spsync.engine.ListName;
import io.spsync.engine.RunReport;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OutputTest {
    private static final ListName LIST =
            new ListName("https://x.sharepoint.com", "Plans\u001b[2J\n\u009b\u202eÜ", null);

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private Terminal terminal(boolean redraws) {
        return new Terminal(new StringReader(""), new PrintWriter(out), new PrintWriter(err), redraws, redraws);
    }

    private static RunReport report() {
        return new RunReport(
                List.of(new RunReport.ListRun(
                        LIST, 1_234_567, 0, 12, null, List.of("w"), Duration.ofSeconds(61), null)),
                List.of(),
                new Usage(1, 2_000, Duration.ofMillis(1_550)),
                Duration.ofMinutes(125),
                Set.of(),
                List.of());
    }

    @Test
    void theClosingTableLinesUpAndCannotSteerTheTerminal() {
        TextReports.run(terminal(false), report());
        assertThat(out.toString().lines())
                .containsExactly(
                        "list               added  changed  deleted  warnings       time",
                        "Plans?[2J ??Ü  1,234,567        0       12         1  1 min 1 s",
                        "1 request, 2,000 resource units, 1.5 s throttled, 2 h 5 min in all.");
    }

    @Test
    void jsonKeepsEveryCharacterAsAnEscape() {
        assertThat(JsonReports.run(report()))
                .matches("\\p{Print}+")
                .contains("Plans\\u001B[2J\\n\\u009B\\u202E\\u00DC");
    }

    @Test
    void aDaysQuotaIsItsIdleRunsPlusTheDailyChecks() {
        TextPlans.discovery(
                terminal(false),
                new Discovery(List.of(), List.of(), List.of(), 5_000, 12_000, List.of(), 500, 2),
                Duration.ofMinutes(30),
                960_000);
        assertThat(out.toString())
                .contains("lower bounds: they leave out the items of 2 lists not copied yet")
                .contains(
                        "5 minutes: 1,452,000 (121.0%), which is over",
                        "60 minutes: 132,000 (11.0%)", "watch --every 68s: 859,058");
    }

    @Test
    void withoutATerminalProgressIsPlainLinesAndEachWarningShowsOnce() {
        ListName list = new ListName("site", "Plans", "plans");
        try (ProgressListener progress = new ProgressListener(terminal(false), false)) {
            progress.planned(List.of(list, LIST));
            progress.warned(list, "Skipped.");
            progress.warned(list, "Skipped.");
            progress.advanced(list, 1_500);
            progress.finished(list, null);
        }
        assertThat(err.toString().lines()).containsOnlyOnce("warning: plans: Skipped.", "[1/2] plans: 1,500 items");
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void onATerminalTheBarCountsListsAndItemsAndIsWipedAtTheEnd() {
        try (ProgressListener progress = new ProgressListener(terminal(true), false)) {
            progress.planned(List.of(LIST, LIST));
            progress.advanced(LIST, 1_500);
            progress.finished(LIST, null);
        }
        assertThat(err.toString()).contains("1/2", "1,500 items").endsWith("\r" + " ".repeat(78) + "\r");
    }
}

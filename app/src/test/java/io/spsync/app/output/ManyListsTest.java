package io.spsync.app.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.health.Health;
import io.spsync.app.health.StatusReport;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.Usage;
import io.spsync.engine.Discovery;
import io.spsync.engine.Frozen;
import io.spsync.engine.ListName;
import io.spsync.engine.ListStatus;
import io.spsync.engine.RunReport;
import io.spsync.engine.VerifyReport;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** 1,200 lists, on 300 sites. */
class ManyListsTest {
    private static final Usage USAGE = new Usage(1, 1, Duration.ZERO);
    private final SyncException denied = new SyncException(ErrorCode.ACCESS_DENIED, "No.", "Ask.");

    private final StringWriter screen = new StringWriter();
    private final Terminal terminal =
            new Terminal(Reader.nullReader(), new PrintWriter(screen), new PrintWriter(screen), false, false);

    private static List<ListName> lists(boolean combined) {
        return IntStream.rangeClosed(1, 300)
                .boxed()
                .flatMap(site -> Stream.of("risks", "actions", "rfis", "costs")
                        .map(list -> new ListName(
                                "https://x/p" + site, list, (combined ? "p" : "p" + site) + "_" + list, combined)))
                .toList();
    }

    private RunReport run(List<ListName> lists) {
        return new RunReport(
                lists.stream()
                        .map(list -> new RunReport.ListRun(
                                list,
                                5,
                                1,
                                0,
                                "v_" + list.table(),
                                List.of(),
                                Duration.ofMillis(10),
                                list.siteUrl().endsWith("/p299") && list.title().equals("rfis") ? denied : null))
                        .toList(),
                List.of(),
                USAGE,
                Duration.ZERO,
                Set.of(),
                List.of());
    }

    private List<String> lines() {
        return screen.toString().lines().map(line -> line.replaceAll(" +", " ")).toList();
    }

    @Test
    void aRunSumsTheListsOfEachTable() {
        TextReports.run(terminal, run(lists(true)));

        assertThat(lines())
                .hasSize(7)
                .contains(
                        "p_risks (300 sites) 1,500 300 0 0 3.0 s",
                        "p_rfis (300 sites) 1,500 300 0 0 3.0 s 1 failed",
                        "Reporting views: v_p_risks, v_p_actions, v_p_rfis, v_p_costs");
    }

    @Test
    void ofManyTablesThoseInTroubleKeepTheirLineAndTheRestAreSummed() {
        TextReports.run(terminal, run(lists(false)));

        assertThat(lines())
                .hasSize(24)
                .contains("p299_rfis 5 1 0 0 0.0 s failed", "(1,180 more tables) 5,900 1,180 0 0 11.8 s");
    }

    @Test
    void likeWarningsAreOneLineAndAnUnlikeOneKeepsItsOwn() {
        List<ListName> lists = lists(true);
        try (ProgressListener progress = new ProgressListener(terminal, false)) {
            IntStream.rangeClosed(1, 300).forEach(n -> progress.warned(null, "https://x/p" + n + " is archived."));
            progress.planned(lists);
            for (ListName list : lists) {
                if (list.title().equals("risks")) {
                    progress.warned(list, "List 'risks' on " + list.siteUrl() + " has 12 odd values in 'Phase 1'.");
                }
                progress.advanced(list, 5);
                progress.finished(list, null);
            }
            progress.warned(lists.get(4), "List 'risks' on https://x/p2 has 12 odd values in 'Phase 2'.");
        }

        assertThat(lines())
                .filteredOn(line -> !line.endsWith("so far"))
                .containsExactly(
                        "warning: 300 like this: https://x/p1 is archived."
                                + " The others are about https://x/p2, https://x/p3, https://x/p4 and 296 more.",
                        "warning: p_risks on 300 sites (https://x/p1, https://x/p2, https://x/p3 and 297 more),"
                                + " for example: List 'risks' on https://x/p1 has 12 odd values in 'Phase 1'.",
                        "warning: p_risks on https://x/p2: List 'risks' on https://x/p2 has 12 odd values in 'Phase 2'.");
    }

    @Test
    void statusShowsATableAsOfItsOldestCheck() {
        Instant now = Instant.parse("2026-01-05T12:00:00Z");
        TextStatus.print(
                terminal,
                new StatusReport(
                        "copy.db",
                        lists(true).stream()
                                .map(list -> {
                                    Duration lag =
                                            Duration.ofHours(list.siteUrl().endsWith("/p7") ? 3 : 1);
                                    return new ListStatus(
                                            list,
                                            now.minus(lag),
                                            now.minus(lag),
                                            lag,
                                            10,
                                            1,
                                            false,
                                            list.title().equals("rfis") ? list.siteUrl() + " is locked." : null,
                                            list.title().equals("costs")
                                                    ? List.of(new Frozen("p_costs", "sum", null))
                                                    : List.of(),
                                            true);
                                })
                                .toList(),
                        List.of(),
                        List.of(),
                        list -> Health.GOOD),
                false);

        assertThat(lines())
                .hasSize(7)
                .contains(
                        "p_rfis (300 sites) 2026-01-05T09:00:00Z 2026-01-05T11:00:00Z 3,000 3 h 0 min 300 300 failed");
    }

    @Test
    void verifyGivesExamplesFromAFewListsAndTheWholeCount() {
        List<VerifyReport.Difference> examples = IntStream.rangeClosed(1, 20)
                .mapToObj(id -> new VerifyReport.Difference(VerifyReport.Kind.MISSING, id, ""))
                .toList();
        TextReports.verify(
                terminal,
                new VerifyReport(
                        lists(true).stream()
                                .map(list -> new VerifyReport.ListCheck(
                                        list,
                                        30,
                                        0,
                                        Map.of(VerifyReport.Kind.MISSING, 20L),
                                        examples,
                                        0,
                                        null,
                                        List.of()))
                                .toList(),
                        List.of(),
                        USAGE,
                        Duration.ZERO));

        assertThat(lines())
                .hasSizeLessThan(30)
                .contains("p_risks (300 sites) 9,000 6,000 0 0 0 0 0 0", "p_risks on https://x/p1: missing item 1")
                .anyMatch(line -> line.startsWith("24,000 differences."));
    }

    @Test
    void aDryRunSaysEachChangeOnceAndWhereItApplies() {
        TextPlans.changes(
                terminal,
                new Discovery(
                        lists(true).stream()
                                .filter(list -> list.title().equals("risks"))
                                .map(list -> new Discovery.ListPlan(
                                        list,
                                        List.of(),
                                        List.of(),
                                        list.siteUrl().endsWith("/p7")
                                                ? List.of("Add cost.", "Erase salary.")
                                                : List.of("Add cost."),
                                        List.of(),
                                        null))
                                .toList(),
                        List.of(),
                        List.of(),
                        0,
                        0,
                        List.of(),
                        0,
                        0));

        assertThat(lines())
                .containsExactly(
                        "p_risks (300 sites):",
                        " every site: Add cost.",
                        " https://x/p7: Erase salary.",
                        "This was a dry run: nothing was written.");
    }
}

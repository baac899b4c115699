package io.spsync.app.output;

import io.spsync.app.health.Health;
import io.spsync.app.health.StatusReport;
import io.spsync.engine.Event;
import io.spsync.engine.ListStatus;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The result of status, for people. */
public final class TextStatus {
    private TextStatus() {}

    /** @param check whether to name the stale lists too, and end with a verdict */
    public static void print(Terminal terminal, StatusReport report, boolean check) {
        if (!report.lists().isEmpty()) {
            table(terminal, report.lists());
        }
        TextReports.frozen(terminal, report.lists(), ListStatus::list, ListStatus::frozen);
        TextReports.print(
                terminal,
                report.held().stream()
                        .map(held -> new Remark(held.list(), held.message()))
                        .toList());
        if (check && report.expected() > 0 && report.inTrouble() == 0) {
            terminal.print("No list is failing or stale.");
        } else if (check || report.lists().isEmpty()) {
            trouble(terminal, report);
        } else {
            TextReports.print(terminal, failures(report));
        }
    }

    /** @param events newest first, and printed in the order in which they happened */
    public static void events(Terminal terminal, List<Event> events) {
        if (events.isEmpty()) {
            terminal.print("No events are recorded.");
        }
        for (int i = events.size() - 1; i >= 0; i--) {
            Event event = events.get(i);
            String subject = Stream.of(event.table(), event.siteUrl())
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining(" on "));
            terminal.print(moment(event.at()) + "  " + event.kind().word() + "  "
                    + event.by().account() + "@" + event.by().host());
            terminal.print("  " + (subject.isEmpty() ? "" : subject + ": ") + event.detail());
        }
    }

    /** Prints nothing when every list is current. */
    public static void trouble(Terminal terminal, StatusReport report) {
        if (report.lists().isEmpty()) {
            terminal.print("This replication has copied nothing to " + report.location() + " yet.");
        } else if (report.expected() == 0) {
            terminal.print("None of this replication's lists is still copied.");
        }
        List<Remark> remarks = failures(report);
        report.lists().stream()
                .filter(list -> report.health().apply(list) == Health.STALE)
                .forEach(list -> remarks.add(
                        new Remark(list.list(), "stale. Last checked: " + moment(list.lastChecked()) + ".")));
        TextReports.print(terminal, remarks);
        if (report.inTrouble() > 0) {
            terminal.print("Failing or stale: " + Formats.number(report.inTrouble()) + " of "
                    + Formats.count(report.expected(), "list") + ".");
        }
    }

    private static List<Remark> failures(StatusReport report) {
        List<Remark> remarks = new ArrayList<>();
        report.lists().stream()
                .filter(TextStatus::isFailing)
                .forEach(list -> remarks.add(new Remark(list.list(), "the last run failed. " + list.lastFailure())));
        report.uncopied()
                .forEach(list -> remarks.add(new Remark(list.list(), "the last run failed. " + list.failure())));
        return remarks;
    }

    private static void table(Terminal terminal, List<ListStatus> lists) {
        TextTable table =
                new TextTable("<<<>>><", "list", "last checked", "last changed", "rows", "lag", "open issues");
        for (TableRows.Row<ListStatus> row : TableRows.of(lists, ListStatus::list, TextStatus::concern)) {
            // A table is as current as the list that is furthest behind, of those that are still copied.
            ListStatus behind = row.lists().stream()
                    .max(Comparator.comparing(ListStatus::active)
                            .thenComparing(ListStatus::lag, Comparator.nullsLast(Comparator.naturalOrder())))
                    .orElseThrow();
            table.add(
                    row.label(),
                    moment(behind.lastChecked()),
                    moment(row.lists().stream()
                            .flatMap(list -> Stream.ofNullable(list.lastChanged()))
                            .max(Comparator.naturalOrder())
                            .orElse(null)),
                    row.sum(ListStatus::rows),
                    behind.lag() == null ? "-" : Formats.time(behind.lag()),
                    row.sum(ListStatus::openIssues),
                    TextReports.marks(
                            row.mark(TextStatus::isFailing, "failed"),
                            row.mark(
                                    list -> list.active() && list.lastFailure() == null && list.unfinished(),
                                    "unfinished"),
                            row.mark(list -> !list.active(), "not copied now")));
        }
        table.print(terminal, "");
    }

    private static boolean isFailing(ListStatus list) {
        return list.active() && list.lastFailure() != null;
    }

    private static long concern(ListStatus list) {
        if (!list.active()) {
            return -1;
        }
        return list.lastFailure() != null || list.unfinished() || list.lag() == null
                ? TextReports.TROUBLE
                : list.lag().toSeconds();
    }

    private static String moment(@Nullable Instant moment) {
        return moment == null ? "never" : moment.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}

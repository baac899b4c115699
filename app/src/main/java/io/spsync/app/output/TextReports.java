package io.spsync.app.output;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.engine.Frozen;
import io.spsync.engine.ListName;
import io.spsync.engine.ListStatus;
import io.spsync.engine.RunReport;
import io.spsync.engine.VerifyReport;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The results of run, verify and status, for people. */
public final class TextReports {
    private TextReports() {}

    public static void run(Terminal terminal, RunReport report) {
        TextTable table = new TextTable("<>>>>><", "list", "added", "changed", "deleted", "warnings", "time");
        for (RunReport.ListRun list : report.lists()) {
            table.add(
                    list.list().label(),
                    Formats.number(list.added()),
                    Formats.number(list.changed()),
                    Formats.number(list.deleted()),
                    Formats.number(list.warnings().size()),
                    Formats.time(list.time()),
                    mark(list.failure()));
        }
        table.print(terminal, "");
        List<String> views = report.lists().stream()
                .flatMap(list -> Stream.ofNullable(list.view()))
                .toList();
        if (!views.isEmpty()) {
            terminal.print("Reporting views: " + String.join(", ", views));
        }
        terminal.print(Formats.usage(report.usage(), report.time()));
    }

    public static void verify(Terminal terminal, VerifyReport report) {
        TextTable table = new TextTable(
                "<>>>>>>>><",
                "list",
                "compared",
                "missing",
                "extra",
                "different",
                "people",
                "schema",
                "in flux",
                "repaired");
        for (VerifyReport.ListCheck list : report.lists()) {
            table.add(
                    list.list().label(),
                    Formats.number(list.compared()),
                    count(list, VerifyReport.Kind.MISSING),
                    count(list, VerifyReport.Kind.EXTRA),
                    count(list, VerifyReport.Kind.DIFFERENT),
                    count(list, VerifyReport.Kind.PERSON),
                    count(list, VerifyReport.Kind.SCHEMA),
                    Formats.number(list.inFlux()),
                    Formats.number(list.repaired()),
                    mark(list.failure()));
        }
        table.print(terminal, "");
        report.lists().forEach(list -> examples(terminal, list));
        report.lists().forEach(list -> frozen(terminal, list.list(), list.frozen()));
        long differences = report.lists().stream()
                .mapToLong(VerifyReport.ListCheck::differences)
                .sum();
        if (differences > 0) {
            terminal.print(Formats.count(differences, "difference") + ". `spsync verify --repair` mends the copy.");
        } else if (!report.lists().isEmpty() && report.lists().stream().allMatch(list -> list.failure() == null)) {
            terminal.print("The copy matches SharePoint.");
        }
        terminal.print(Formats.usage(report.usage(), report.time()));
    }

    public static void status(Terminal terminal, String location, List<ListStatus> lists) {
        if (lists.isEmpty()) {
            terminal.print("This replication has copied nothing to " + location + " yet.");
            return;
        }
        TextTable table =
                new TextTable("<<<>>><", "list", "last checked", "last changed", "rows", "lag", "open issues");
        for (ListStatus list : lists) {
            table.add(
                    list.list().label(),
                    moment(list.lastChecked()),
                    moment(list.lastChanged()),
                    Formats.number(list.rows()),
                    list.lag() == null ? "-" : Formats.time(list.lag()),
                    Formats.number(list.openIssues()),
                    list.lastFailure() != null ? "failed" : list.unfinished() ? "unfinished" : "");
        }
        table.print(terminal, "");
        for (ListStatus list : lists) {
            if (list.lastFailure() != null) {
                terminal.print(list.list().label() + ": the last run failed. " + list.lastFailure());
            }
            frozen(terminal, list.list(), list.frozen());
        }
    }

    private static void frozen(Terminal terminal, ListName list, List<Frozen> frozen) {
        frozen.forEach(each -> terminal.print(list.label() + ": frozen: " + each.sentence()));
    }

    private static void examples(Terminal terminal, VerifyReport.ListCheck list) {
        for (VerifyReport.Difference example : list.examples()) {
            terminal.print(list.list().label() + ": " + example.kind().name().toLowerCase(Locale.ROOT)
                    + (example.itemId() == null ? "" : " item " + example.itemId())
                    + (example.detail().isEmpty() ? "" : ": " + example.detail()));
        }
        if (list.differences() > list.examples().size()) {
            terminal.print(list.list().label() + ": and "
                    + Formats.number(list.differences() - list.examples().size()) + " more");
        }
    }

    private static String count(VerifyReport.ListCheck list, VerifyReport.Kind kind) {
        return Formats.number(list.counts().getOrDefault(kind, 0L));
    }

    private static String moment(@Nullable Instant moment) {
        return moment == null ? "never" : moment.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static String mark(@Nullable SyncException failure) {
        if (failure == null) {
            return "";
        }
        return failure.code() == ErrorCode.CANCELLED ? "stopped" : "failed";
    }
}

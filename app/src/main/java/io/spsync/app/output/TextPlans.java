package io.spsync.app.output;

import io.spsync.core.destination.Column;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.Discovery;
import io.spsync.engine.ListName;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** The results of discover and of a dry run, for people. */
public final class TextPlans {
    /** What one app may spend in a day in the smallest tenant. */
    public static final long DAILY_QUOTA = 1_200_000;

    private TextPlans() {}

    public static void discovery(Terminal terminal, Discovery discovery, Duration recheck, int maxUnitsPerDay) {
        tables(discovery).forEach(lists -> columns(terminal, lists));
        if (!discovery.others().isEmpty()) {
            terminal.print("Lists that are not copied");
            TextTable table = new TextTable("<<<", "list", "site", "reason");
            for (List<Discovery.OtherList> alike : Alike.groups(
                    discovery.others(), other -> other.title() + other.reason(), Discovery.OtherList::toString)) {
                Discovery.OtherList first = alike.get(0);
                table.add(
                        first.title(),
                        alike.size() == 1 ? first.siteUrl() : Formats.count(alike.size(), "site"),
                        first.reason());
            }
            table.print(terminal, "  ");
            terminal.print("");
        }
        terminal.print("A day's resource units when nothing changes, of the " + Formats.number(DAILY_QUOTA)
                + " that the smallest tenant allows an app");
        quota(terminal, discovery, 5);
        quota(terminal, discovery, 60);
        WatchCost watch = new WatchCost(discovery, recheck, maxUnitsPerDay);
        String limit = "max_units_per_day (" + Formats.number(maxUnitsPerDay) + ")";
        watch.shortestInterval()
                .ifPresentOrElse(
                        seconds -> terminal.print(
                                "  watch --every " + seconds + "s: " + Formats.number(watch.unitsADay(seconds))
                                        + ", the shortest interval that " + limit + " allows for every list"),
                        () -> terminal.print("  watch: not even a poll a day fits in " + limit));
        if (discovery.unsizedLists() > 0) {
            terminal.print("  These are lower bounds: they leave out the items of "
                    + Formats.count(discovery.unsizedLists(), "list")
                    + " not copied yet. Run discover again after the first run.");
        }
    }

    public static void changes(Terminal terminal, Discovery discovery) {
        List<List<Discovery.ListPlan>> tables = tables(discovery);
        if (tables.size() <= TableRows.MOST_ROWS) {
            tables.forEach(lists -> changes(terminal, lists));
        } else {
            List<Discovery.ListPlan> lists =
                    tables.stream().flatMap(List::stream).toList();
            TextReports.print(terminal, remarks(lists));
            terminal.print(Formats.count(
                            lists.stream()
                                    .filter(list -> list.changes().isEmpty())
                                    .count(),
                            "list") + " with no schema changes.");
        }
        discovery.unreadChanges().forEach(terminal::print);
        terminal.print("This was a dry run: nothing was written.");
    }

    private static void changes(Terminal terminal, List<Discovery.ListPlan> ofTable) {
        ListName first = ofTable.get(0).list();
        List<Remark> changes = remarks(ofTable);
        terminal.print(TableRows.label(first, ofTable.size()) + (changes.isEmpty() ? ": no schema changes" : ":"));
        if (!first.combined()) {
            changes.forEach(change -> terminal.print("  " + change.text()));
            return;
        }
        Remark.screenful(
                        changes,
                        lists -> lists.size() == ofTable.size()
                                ? "every site"
                                : Alike.some(
                                        lists.stream().map(ListName::siteUrl).toList()))
                .forEach(line -> terminal.print("  " + line));
    }

    private static List<Remark> remarks(List<Discovery.ListPlan> lists) {
        return lists.stream()
                .flatMap(list -> list.changes().stream().map(change -> new Remark(list.list(), change)))
                .toList();
    }

    private static List<List<Discovery.ListPlan>> tables(Discovery discovery) {
        return Alike.byTable(
                discovery.lists().stream()
                        .filter(list -> list.failure() == null)
                        .toList(),
                Discovery.ListPlan::list);
    }

    private static void columns(Terminal terminal, List<Discovery.ListPlan> ofTable) {
        ListName list = ofTable.get(0).list();
        terminal.print(
                list.title() + " (" + (ofTable.size() == 1 ? list.siteUrl() : Formats.count(ofTable.size(), "site"))
                        + ") -> " + list.table());
        Set<List<String>> rows = new LinkedHashSet<>();
        for (Discovery.Copied copied :
                ofTable.stream().flatMap(plan -> plan.copied().stream()).toList()) {
            String columns = copied.columns().stream().map(Column::name).collect(Collectors.joining(", "))
                    + (copied.mask() == null
                            ? ""
                            : ", masked with " + copied.mask().name().toLowerCase(Locale.ROOT))
                    + (copied.log() == null ? "" : ", and every entry in " + copied.log());
            rows.add(List.of(
                    name(copied.source()),
                    copied.source().typeLabel(),
                    copied.table().equals(list.table()) ? columns : copied.table() + " (" + columns + ")"));
        }
        Set<String> builtIn = new LinkedHashSet<>();
        for (Discovery.Skipped skipped :
                ofTable.stream().flatMap(plan -> plan.skipped().stream()).toList()) {
            if (skipped.builtIn()) {
                builtIn.add(skipped.source().name());
            } else {
                rows.add(List.of(name(skipped.source()), skipped.source().typeLabel(), "skipped: " + skipped.reason()));
            }
        }
        TextTable table = new TextTable("<<<", "column", "type", "becomes");
        rows.forEach(row -> table.add(row.toArray(String[]::new)));
        table.print(terminal, "  ");
        if (!builtIn.isEmpty()) {
            terminal.print("  Built-in columns skipped: " + String.join(", ", builtIn));
        }
        terminal.print("");
    }

    private static String name(SourceColumn column) {
        return column.title().equals(column.name()) ? column.name() : column.title() + " [" + column.name() + "]";
    }

    private static void quota(Terminal terminal, Discovery discovery, int minutes) {
        long units = discovery.idleUnits() * (Duration.ofDays(1).toMinutes() / minutes) + discovery.dailyUnits();
        terminal.print(String.format(
                Locale.ROOT,
                "  a run every %d minutes: %s (%.1f%%)%s",
                minutes,
                Formats.number(units),
                100.0 * units / DAILY_QUOTA,
                units > DAILY_QUOTA ? ", which is over the quota" : ""));
    }
}

package io.spsync.app.output;

import io.spsync.core.destination.Column;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.Discovery;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The results of discover and of a dry run, for people. */
public final class TextPlans {
    /** What one app may spend in a day in the smallest tenant. */
    private static final long DAILY_QUOTA = 1_200_000;

    private TextPlans() {}

    public static void discovery(Terminal terminal, Discovery discovery) {
        for (Discovery.ListPlan list : discovery.lists()) {
            if (list.failure() == null) {
                columns(terminal, list);
            }
        }
        if (!discovery.others().isEmpty()) {
            terminal.print("Lists that are not copied");
            TextTable table = new TextTable("<<<", "list", "site", "reason");
            discovery.others().forEach(other -> table.add(other.title(), other.siteUrl(), other.reason()));
            table.print(terminal, "  ");
            terminal.print("");
        }
        terminal.print("A day's resource units when nothing changes, of the " + Formats.number(DAILY_QUOTA)
                + " that the smallest tenant allows an app");
        quota(terminal, discovery, 5);
        quota(terminal, discovery, 60);
    }

    public static void changes(Terminal terminal, Discovery discovery) {
        for (Discovery.ListPlan list : discovery.lists()) {
            if (list.failure() == null) {
                terminal.print(list.list().label() + (list.changes().isEmpty() ? ": no schema changes" : ":"));
                list.changes().forEach(change -> terminal.print("  " + change));
            }
        }
        terminal.print("This was a dry run: nothing was written.");
    }

    private static void columns(Terminal terminal, Discovery.ListPlan list) {
        terminal.print(list.list().title() + " (" + list.list().siteUrl() + ") -> "
                + list.list().label());
        TextTable table = new TextTable("<<<", "column", "type", "becomes");
        for (Discovery.Copied copied : list.copied()) {
            String columns = copied.columns().stream().map(Column::name).collect(Collectors.joining(", "))
                    + (copied.log() == null ? "" : ", and every entry in " + copied.log());
            table.add(
                    name(copied.source()),
                    copied.source().typeLabel(),
                    copied.table().equals(list.list().table()) ? columns : copied.table() + " (" + columns + ")");
        }
        List<String> builtIn = new ArrayList<>();
        for (Discovery.Skipped skipped : list.skipped()) {
            if (skipped.builtIn()) {
                builtIn.add(skipped.source().name());
            } else {
                table.add(name(skipped.source()), skipped.source().typeLabel(), "skipped: " + skipped.reason());
            }
        }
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

package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.runs.ReplicationStatus;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.desktop.web.Times;
import io.spsync.app.desktop.wizard.Kind;
import io.spsync.app.output.Formats;
import io.spsync.core.destination.DataType;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Replications, types and values as the pages put them. */
public final class PageText {
    private static final int LONGEST_VALUE = 200;

    private PageText() {}

    public static String lastRun(ReplicationStatus status, Instant now) {
        return status.lastRun()
                .map(run -> Times.ago(Instant.ofEpochMilli(run.started()), now))
                .orElse("Never");
    }

    public static String nextRun(ReplicationStatus status, Instant now) {
        return status.nextRun().map(due -> Times.until(due, now)).orElse("Not scheduled");
    }

    public static String route(SavedReplication saved) {
        List<SiteEntry> sites = saved.sites();
        String lists = sites.stream().allMatch(SiteEntry::namesLists)
                ? Formats.count(
                        sites.stream().mapToInt(site -> site.lists().size()).sum(), "list")
                : "Lists";
        return lists + " from "
                + sites.stream().map(site -> saved.titles().of(site.address())).collect(Collectors.joining(", "))
                + " to " + Kind.in(saved.settings()).label();
    }

    public static String type(DataType type) {
        return type == DataType.SHORT_TEXT ? "text" : type.name().toLowerCase(Locale.ROOT);
    }

    static String value(Object value) {
        String text;
        if (value instanceof Double number) {
            text = BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        } else {
            text = value instanceof BigDecimal amount ? amount.toPlainString() : value.toString();
        }
        return text.codePointCount(0, text.length()) > LONGEST_VALUE
                ? text.substring(0, text.offsetByCodePoints(0, LONGEST_VALUE)) + "…"
                : text;
    }
}

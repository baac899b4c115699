package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.runs.Worker;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.wizard.Kind;
import io.spsync.app.output.Formats;
import io.spsync.core.Due;
import io.spsync.core.destination.DataType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Times, counts and values as the pages put them. */
public final class PageText {
    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern("d MMM, HH:mm:ss", Locale.ENGLISH);
    private static final int LONGEST_VALUE = 200;

    private PageText() {}

    public static String moment(long epochMillis) {
        return MOMENT.format(Instant.ofEpochMilli(epochMillis).atZone(ZoneId.systemDefault()));
    }

    public static String millis(long millis) {
        return Formats.time(Duration.ofMillis(millis));
    }

    public static String lastRun(Worker worker, Instant now) {
        return worker.lastRun()
                .map(run -> ago(Instant.ofEpochMilli(run.started()), now))
                .orElse("Never");
    }

    public static String nextRun(Worker worker, Instant now) {
        return worker.nextRun()
                .map(due -> Duration.between(now, due))
                .map(wait -> wait.toMinutes() < 1 ? "In under a minute" : "In " + roughly(wait.plusSeconds(30)))
                .orElse("Not scheduled");
    }

    public static String route(SavedReplication saved) {
        return Formats.count(saved.listCount(), "list") + " from "
                + saved.sites().stream().map(SavedReplication.SiteChoice::title).collect(Collectors.joining(", "))
                + " to " + Kind.labelOf(saved.destination().kind());
    }

    public static String type(DataType type) {
        return type == DataType.SHORT_TEXT ? "text" : type.name().toLowerCase(Locale.ROOT);
    }

    static String value(@Nullable Object value) {
        String text;
        if (value instanceof Double number) {
            text = BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        } else {
            text = value instanceof BigDecimal amount ? amount.toPlainString() : Objects.toString(value, "");
        }
        return text.codePointCount(0, text.length()) > LONGEST_VALUE
                ? text.substring(0, text.offsetByCodePoints(0, LONGEST_VALUE)) + "…"
                : text;
    }

    private static String ago(Instant then, Instant now) {
        if (Due.isFuture(then, now)) {
            return "Unknown";
        }
        Duration age = Duration.between(then, now);
        return age.toMinutes() < 1 ? "Just now" : roughly(age) + " ago";
    }

    private static String roughly(Duration span) {
        if (span.toHours() < 1) {
            return Formats.count(span.toMinutes(), "minute");
        }
        return span.toDays() < 2 ? Formats.count(span.toHours(), "hour") : Formats.count(span.toDays(), "day");
    }
}

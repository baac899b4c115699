package io.spsync.app.desktop.web;

import io.spsync.app.output.Formats;
import io.spsync.core.Due;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Moments and spans as the pages put them. */
public final class Times {
    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern("d MMM, HH:mm:ss", Locale.ENGLISH);

    private Times() {}

    public static String moment(long epochMillis) {
        return MOMENT.format(Instant.ofEpochMilli(epochMillis).atZone(ZoneId.systemDefault()));
    }

    /** With its year, for what may be long ago. */
    public static String dated(Instant moment) {
        return DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm", Locale.ENGLISH)
                .format(moment.atZone(ZoneId.systemDefault()));
    }

    public static String millis(long millis) {
        return Formats.time(Duration.ofMillis(millis));
    }

    public static String ago(Instant then, Instant now) {
        if (Due.isFuture(then, now)) {
            return "Unknown";
        }
        Duration age = Duration.between(then, now);
        return age.toMinutes() < 1 ? "Just now" : roughly(age) + " ago";
    }

    public static String until(Instant due, Instant now) {
        Duration wait = Duration.between(now, due);
        return wait.toMinutes() < 1 ? "In under a minute" : "In " + roughly(wait.plusSeconds(30));
    }

    private static String roughly(Duration span) {
        if (span.toHours() < 1) {
            return Formats.count(span.toMinutes(), "minute");
        }
        return span.toDays() < 2 ? Formats.count(span.toHours(), "hour") : Formats.count(span.toDays(), "day");
    }
}

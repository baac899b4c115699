package io.spsync.app.output;

import io.spsync.core.source.Usage;
import java.time.Duration;

/** Numbers and times as people read them, the same in every locale. */
public final class Formats {
    private Formats() {}

    /** Grouped here, because the JDK's formatter first loads its locale data, which slows a short run. */
    public static String number(long value) {
        StringBuilder digits = new StringBuilder(Long.toString(value));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    public static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    public static String time(Duration span) {
        Duration time = span.isNegative() ? Duration.ZERO : span;
        if (time.toDays() > 0) {
            return time.toDays() + " d " + time.toHoursPart() + " h";
        } else if (time.toHours() > 0) {
            return time.toHours() + " h " + time.toMinutesPart() + " min";
        } else if (time.toMinutes() > 0) {
            return time.toMinutes() + " min " + time.toSecondsPart() + " s";
        }
        return time.toSeconds() + "." + time.toMillisPart() / 100 + " s";
    }

    static String usage(Usage usage, Duration time) {
        return count(usage.requests(), "request") + ", " + count(usage.units(), "resource unit") + ", "
                + time(usage.throttled()) + " throttled, " + time(time) + " in all.";
    }
}

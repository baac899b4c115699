package io.spsync.app.schedule;

import io.spsync.core.SyncException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;

/** When runs are due: after an interval such as {@code 5m}, or at the times of a cron expression. */
public sealed interface Schedule permits Interval, Cron {
    /** When the run that follows one started at {@code previous} is due. */
    Instant after(Instant previous);

    /** Fails with {@code CONFIG}. Cron times are this computer's, unless the text starts with {@code CRON_TZ=}. */
    static Schedule parse(String text) {
        return parse(text, ZoneId.systemDefault());
    }

    static Schedule parse(String text, ZoneId zone) {
        String typed = text.strip();
        if (typed.length() > 200) {
            throw refusal("The schedule is longer than 200 characters.");
        }
        return typed.split("\\s+").length >= 5 ? Cron.parse(typed, zone) : Interval.parse(typed);
    }

    /** A length of time, written as an interval is. */
    static Duration length(String text) {
        try {
            return Interval.parse(text.strip()).length();
        } catch (SyncException invalid) {
            throw SyncException.config(
                    "That is not a length of time.", "Write one from 1s to 366d, such as 5m or 1h30m.", invalid);
        }
    }

    private static SyncException refusal(String problem) {
        return SyncException.config(problem, Interval.REMEDY);
    }
}

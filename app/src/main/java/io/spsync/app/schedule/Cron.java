package io.spsync.app.schedule;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import io.spsync.core.SyncException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** The five fields of Unix cron. */
record Cron(ExecutionTime times, ZoneId zone) implements Schedule {
    private static final String ZONE_PREFIX = "CRON_TZ=";

    static Cron parse(String text, ZoneId ownZone) {
        String[] words = text.split("\\s+", 2);
        boolean zoned = words[0].startsWith(ZONE_PREFIX);
        ZoneId zone = zoned ? zone(words[0].substring(ZONE_PREFIX.length())) : ownZone;
        ExecutionTime times;
        try {
            // The library would raise the case by the computer's locale, and in Turkish lose FRI.
            times = ExecutionTime.forCron(new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX))
                    .parse((zoned ? words[1] : text).toUpperCase(Locale.ROOT)));
        } catch (IllegalArgumentException invalid) {
            throw SyncException.config(
                    "The schedule is not valid cron.",
                    "Give five fields: minute, hour, day of the month, month and day of the week, as in '0 6 * * 1-5'.",
                    invalid);
        }
        if (times.nextExecution(Instant.EPOCH.atZone(zone)).isEmpty()) {
            throw SyncException.config("The schedule names a day that never comes.", "Check the day and the month.");
        }
        return new Cron(times, zone);
    }

    @Override
    public Instant after(Instant previous) {
        return times.nextExecution(previous.truncatedTo(ChronoUnit.SECONDS).atZone(zone))
                .orElseThrow()
                .toInstant();
    }

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException unknown) {
            throw SyncException.config(
                    "The schedule's time zone is not known.",
                    "Give the IANA name, as in 'CRON_TZ=Europe/Berlin 0 6 * * *'.",
                    unknown);
        }
    }
}

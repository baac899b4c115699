package io.spsync.app.config;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code purge_deleted_after}. Only days are taken: 90m could mean months, and would purge after minutes. */
final class RetentionPeriod {
    private static final Pattern DAYS = Pattern.compile("([1-9][0-9]{0,4}) ?(?:d|days?)", Pattern.CASE_INSENSITIVE);

    private RetentionPeriod() {}

    static Duration read(Setting setting) {
        Matcher days = DAYS.matcher(setting.text().strip());
        if (!days.matches()) {
            throw setting.error(
                    setting.name() + " cannot be " + setting.typed() + ".",
                    "Write a number of days from 1d to 99999d, such as 90d. To keep no deleted rows, use `deletes: hard`.");
        }
        return Duration.ofDays(Long.parseLong(days.group(1)));
    }
}

package io.spsync.app.config;

import io.spsync.app.schedule.Schedule;
import io.spsync.core.SyncException;
import java.time.Duration;

/**
 * The settings for running unattended.
 *
 * @param recheck how often {@code watch} asks for what changes slowly
 * @param staleAfter how long a list may be overdue
 */
public record WatchSettings(Duration recheck, int maxUnitsPerDay, Duration staleAfter) {
    /** Four fifths of what the smallest tenant allows an app, which leaves room for {@code verify} and other runs. */
    private static final int DEFAULT_UNITS_PER_DAY = 960_000;

    static WatchSettings read(Section top) {
        return new WatchSettings(
                top.find(ConfigReader.RECHECK_EVERY).map(WatchSettings::length).orElse(Duration.ofMinutes(5)),
                top.value(ConfigReader.MAX_UNITS_PER_DAY).orElse(DEFAULT_UNITS_PER_DAY),
                top.find(ConfigReader.STALE_AFTER).map(WatchSettings::length).orElse(Duration.ofHours(1)));
    }

    private static Duration length(Setting setting) {
        String text = setting.text();
        try {
            return Schedule.length(text);
        } catch (SyncException invalid) {
            throw setting.error(setting.name() + " cannot be " + setting.typed() + ".", invalid.remedy());
        }
    }
}

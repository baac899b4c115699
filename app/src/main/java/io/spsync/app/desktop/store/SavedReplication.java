package io.spsync.app.desktop.store;

import java.util.List;
import java.util.stream.Stream;

/**
 * A replication of the app: a config, and what the app knows beside it. It is stored as JSON under these names, so
 * changing one needs a new {@link #FORMAT}.
 *
 * @param id names its files; it stays when the title changes
 * @param revision new at each save, so that a page which shows an earlier one can be refused
 * @param settingsVersion grows with each save that could change what a run does
 * @param copy identifies the copy that its destination holds
 * @param location where that copy is, without any secret; empty if the destination has not been reached since it was set
 * @param settings the whole config
 */
public record SavedReplication(
        int format,
        String id,
        String title,
        String revision,
        long settingsVersion,
        String copy,
        String location,
        Settings settings,
        Titles titles) {
    public static final int FORMAT = 2;

    /** The method of signing in that stands for the built-in sample tenant. */
    public static final String SAMPLE = "sample";

    public static final String VIEWS = "create_reporting_views";
    public static final String SCHEDULE = "schedule";

    public static SavedReplication unsaved(String id, String title, Settings settings, Titles titles) {
        return new SavedReplication(FORMAT, id, title, "", 0, "", "", settings, titles);
    }

    public static boolean isSample(Settings config) {
        return config.section("auth").text("method").equals(SAMPLE);
    }

    public boolean isSample() {
        return isSample(settings);
    }

    public List<SiteEntry> sites() {
        return SiteEntry.in(settings);
    }

    /** Whether any part of it holds new columns or lists. */
    public boolean mayHold() {
        return parts().anyMatch(part -> Stream.of("new_columns", "new_lists")
                .anyMatch(key -> part.has(key) && !part.text(key).equalsIgnoreCase("copy")));
    }

    /** Whether any part of it holds, excludes or masks anything. */
    public boolean mayWithhold() {
        return mayHold()
                || parts().anyMatch(
                                part -> Stream.of("exclude_sites", "exclude_lists", "exclude_columns", "mask_columns")
                                        .anyMatch(part::has));
    }

    private Stream<Settings> parts() {
        Stream<Settings> sites = sites().stream()
                .flatMap(site -> Stream.concat(
                        Stream.of(site.settings()), site.lists().stream().map(ListEntry::settings)));
        return Stream.concat(Stream.of(settings.section("defaults")), sites);
    }

    public boolean views() {
        return settings.flag(VIEWS);
    }

    /** Empty for one that runs only by hand. */
    public String schedule() {
        return settings.text(SCHEDULE);
    }

    public SavedReplication with(Settings changed) {
        return new SavedReplication(format, id, title, revision, settingsVersion, copy, location, changed, titles);
    }

    public SavedReplication withViews(boolean on) {
        return with(settings.with(VIEWS, on));
    }
}

package io.spsync.app.desktop.store;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A replication as the wizard describes it. It is stored as JSON under these names, so changing one needs a new
 * {@link #FORMAT}. An empty text stands for a setting that is not given.
 *
 * @param id the config's {@code name}; it stays when the title changes
 */
public record SavedReplication(
        int format,
        String id,
        String title,
        Part signIn,
        List<SiteChoice> sites,
        Part destination,
        boolean views,
        String schedule) {
    public static final int FORMAT = 1;

    /** The way of signing in that stands for the built-in sample tenant. */
    public static final String SAMPLE = "sample";

    /**
     * The sign-in or the destination.
     *
     * @param values by config key
     * @param secrets the environment variable that stands for each secret value, by config key
     */
    public record Part(String kind, Map<String, String> values, Map<String, String> secrets) {
        public static Part of(String kind) {
            return new Part(kind, Map.of(), Map.of());
        }
    }

    /** @param address a URL, or a site's three-part id */
    public record SiteChoice(String address, String title, String prefix, String zone, List<ListChoice> lists) {
        public static boolean isId(String address) {
            return address.matches("[^/,]+(, ?[0-9A-Fa-f-]{36}){2}");
        }

        public SiteChoice with(List<ListChoice> newLists) {
            return new SiteChoice(address, title, prefix, zone, newLists);
        }
    }

    public record ListChoice(String name, String title, List<String> excludeColumns) {}

    public boolean isSample() {
        return signIn.kind().equals(SAMPLE);
    }

    public int listCount() {
        return sites.stream().mapToInt(site -> site.lists().size()).sum();
    }

    public List<String> variables() {
        return Stream.of(signIn, destination)
                .flatMap(part -> part.secrets().values().stream())
                .toList();
    }

    public SavedReplication withViews(boolean on) {
        return new SavedReplication(format, id, title, signIn, sites, destination, on, schedule);
    }
}

package io.spsync.simulation;

import io.spsync.core.Credential;
import io.spsync.core.Secret;
import io.spsync.core.source.SiteAddress;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import io.spsync.sandbox.SandboxServer;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The config, and what its owner does to it between runs. */
final class ScenarioSettings {
    private static final List<String> ZONES = List.of("Europe/Berlin", "Pacific/Honolulu");

    final ExclusionEdits exclusions;

    private final World world;
    private final SeededRandom random;

    /** By prefix, each site's address in the config. */
    private final Map<String, String> urls = new TreeMap<>();

    /** The same, as the last undisturbed run had them. */
    private final Map<String, String> knownUrls = new HashMap<>();

    private boolean hardDeletes;
    private boolean history;
    private boolean permissions;
    private boolean readersSeeAll;
    private @Nullable ZoneId zone;
    private int identity;

    ScenarioSettings(World world) {
        this.world = world;
        this.random = world.random;
        this.exclusions = new ExclusionEdits(world);
        this.hardDeletes = random.oneIn(5);
        this.history = world.has(Theme.HISTORY) && !random.oneIn(4);
        this.permissions = world.has(Theme.PERMISSIONS) && !random.oneIn(4);
        this.readersSeeAll = !random.oneIn(3);
        world.lists.forEach(
                tracked -> urls.put(tracked.prefix, tracked.list.site().url()));
        editExclusions();
    }

    boolean hardDeletes() {
        return hardDeletes;
    }

    boolean history() {
        return history;
    }

    boolean readersSeeAll() {
        return readersSeeAll;
    }

    boolean permissions() {
        return permissions;
    }

    @Nullable
    ZoneId zone() {
        return zone;
    }

    Credential credential() {
        return Credential.fixed(new Secret(SandboxServer.TOKEN), "app " + identity);
    }

    void edit() {
        for (int i = world.has(Theme.CONFIG_EDITS) ? random.between(0, 2) : 0; i > 0; i--) {
            switch (random.between(0, 4)) {
                case 0 -> hardDeletes = !hardDeletes;
                case 1 -> zone = random.oneIn(3) ? null : ZoneId.of(random.pick(ZONES));
                case 2 -> identity++;
                default -> exclusions.toggleList();
            }
        }
        editExclusions();
        history ^= world.has(Theme.HISTORY) && random.oneIn(history ? 6 : 2);
        permissions ^= world.has(Theme.PERMISSIONS) && random.oneIn(permissions ? 6 : 2);
        readersSeeAll ^= random.oneIn(6);
    }

    /** An address that a site has left stays in the config only if the copy can tell which site was there. */
    void runBegins() {
        exclusions.runBegins();
        for (TrackedList tracked : world.lists) {
            String url = tracked.list.site().url();
            boolean known = world.listsOfSameSite(tracked).stream().anyMatch(each -> each.stored)
                    && knownUrls.getOrDefault(tracked.prefix, "").equals(urls.get(tracked.prefix));
            if (!url.equals(urls.get(tracked.prefix)) && (!known || random.oneIn(4))) {
                urls.put(tracked.prefix, url);
            }
        }
    }

    /** To be called after an undisturbed run. */
    void remember() {
        exclusions.remember();
        exclusions.copied().forEach(tracked -> knownUrls.put(tracked.prefix, urls.getOrDefault(tracked.prefix, "")));
    }

    Replication replication() {
        return new Replication(
                "default",
                urls.entrySet().stream()
                        .map(site -> site(site.getKey(), site.getValue()))
                        .toList(),
                ListSettings.builder()
                        .excludeColumns(exclusions.texts(false, world.lists))
                        .addColumns(exclusions.added())
                        .history(history)
                        .permissions(permissions)
                        .readersSee(readersSeeAll ? ListSettings.ReadersSee.ALL : null)
                        .build(),
                hardDeletes ? Replication.Deletes.HARD : Replication.Deletes.SOFT,
                world.has(Theme.VIEWS));
    }

    @Override
    public String toString() {
        return (hardDeletes ? "hard" : "soft") + " deletes, zone " + zone + ", identity " + identity
                + (history ? ", history" : "") + (permissions ? ", permissions" + (readersSeeAll ? " to all" : "") : "")
                + (world.has(Theme.MOVES) ? ", at " + urls.values() : "") + ", without " + exclusions;
    }

    private Replication.SiteRule site(String prefix, String url) {
        List<TrackedList> lists =
                world.lists.stream().filter(each -> each.prefix.equals(prefix)).toList();
        List<Replication.ListRule> named = lists.stream()
                .filter(tracked -> world.has(Theme.NAMED_LISTS))
                .map(tracked -> new Replication.ListRule(
                        tracked.list.name(),
                        new ListSettings(
                                null, List.of(), exclusions.texts(false, List.of(tracked)), Map.of(), null, null)))
                .toList();
        return new Replication.SiteRule(new SiteAddress.Url(url), prefix, zone, named, exclusions.texts(true, lists));
    }

    private void editExclusions() {
        for (int i = world.has(Theme.EXCLUSIONS) ? random.between(0, 2) : 0; i > 0; i--) {
            exclusions.edit();
        }
    }
}

package io.spsync.engine.people;

import io.spsync.core.source.Person;
import io.spsync.core.source.Site;
import io.spsync.engine.select.SourceCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** The people of a run's site collections. Safe for many threads. */
public final class SiteDirectory {
    private final SourceCache cache;
    private final boolean partial;
    private final Map<UUID, Optional<Map<Integer, Person>>> collections = new ConcurrentHashMap<>();
    private final Map<UUID, Boolean> reread = new ConcurrentHashMap<>();
    private final Map<String, Person> byLogin = new ConcurrentHashMap<>();

    /** @param partial whether the run leaves out entries of the config, whose sites may spell a name otherwise */
    public SiteDirectory(SourceCache cache, boolean partial) {
        this.partial = partial;
        this.cache = cache;
    }

    /** Reads the site's collection unless that was done. */
    public void load(Site site) {
        collections.computeIfAbsent(site.collectionId(), id -> cache.people(site));
    }

    /**
     * Enters a loaded site's people by login. Sites may spell one person's name differently: the first to be entered is
     * believed, so that every run writes the same. Returns whether its people could be read.
     */
    public boolean enter(Site site) {
        // An account that was made again has a second, newer entry.
        new TreeMap<>(people(site))
                .descendingMap()
                .values()
                .forEach(person -> byLogin.putIfAbsent(person.login(), person));
        return !people(site).isEmpty();
    }

    /** Everyone in the user lists that were read. */
    public List<Mention> mentions() {
        List<Mention> mentions = new ArrayList<>();
        collections.forEach((collection, people) -> people.orElse(Map.of())
                .forEach((id, person) -> mentions.add(new Mention(collection, id, person, Mention.Source.USER_LIST))));
        return mentions;
    }

    Map<Integer, Person> people(Site site) {
        return collections.getOrDefault(site.collectionId(), Optional.empty()).orElse(Map.of());
    }

    /** People join a site at any moment, so the first miss of a run reads its list again. */
    void missed(Site site) {
        reread.computeIfAbsent(site.collectionId(), id -> {
            if (!people(site).isEmpty()) {
                cache.peopleNow(site).ifPresent(people -> collections.put(id, Optional.of(people)));
                enter(site);
            }
            return true;
        });
    }

    boolean isPartial() {
        return partial;
    }

    Optional<Person> byLogin(String login) {
        return Optional.ofNullable(byLogin.get(login));
    }
}

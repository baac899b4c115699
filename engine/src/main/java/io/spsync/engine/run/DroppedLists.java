package io.spsync.engine.run;

import io.spsync.engine.KnownSite;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.engine.select.ConfiguredSite;
import io.spsync.engine.select.EntrySites;
import io.spsync.engine.select.SiteLists;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.SiteOrigin;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/** Tells which stored lists of combined tables the config no longer asks for. */
final class DroppedLists implements Predicate<ListState> {
    private final Map<String, SiteRule> groups = new HashMap<>();
    private final Map<String, SiteLists> sites = new HashMap<>();
    private final Set<String> removed = new HashSet<>();

    DroppedLists(List<EntrySites> entries) {
        for (EntrySites entry : entries) {
            if (entry.rule().group() != null) {
                String prefix = ConfiguredSite.groupPrefix(entry.rule());
                groups.put(prefix, entry.rule());
                entry.sites().forEach(site -> sites.put(key(prefix, site.site().id()), site));
                entry.known().stream()
                        .filter(site -> site.state() == KnownSite.State.REMOVED)
                        .forEach(site -> removed.add(key(prefix, site.id())));
            }
        }
    }

    @Override
    public boolean test(ListState state) {
        SiteOrigin origin = SiteOrigin.of(state);
        SiteRule rule = groups.get(origin.group());
        String key = key(origin.group(), origin.siteId());
        if (rule == null || removed.contains(key)) {
            return origin.inGroup();
        }
        SiteLists site = sites.get(key);
        UUID id = UUID.fromString(state.identity().listId());
        if (site != null
                && site.selectedLists().stream()
                        .anyMatch(list -> list.list().id().equals(id))) {
            return false;
        }
        return (site != null && site.excludes(id))
                || rule.excludeLists().stream().anyMatch(state::answersTo)
                || (!rule.lists().isEmpty() && rule.lists().stream().noneMatch(list -> state.answersTo(list.name())));
    }

    private static String key(String prefix, String siteId) {
        return prefix + "/" + MatchedWords.scope(siteId);
    }
}

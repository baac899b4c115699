package io.spsync.engine.run;

import io.spsync.engine.KnownSite;
import io.spsync.engine.select.SiteUrls;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MatchedWords;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Tells which lists of a combined table belong to a deleted site whose address another of the table's sites has taken.
 * A report by address would count both.
 */
final class ReplacedLists implements Predicate<ListState> {
    private final Set<String> deleted;

    /** By address, when a list there was last current. */
    private final Map<String, Long> newest = new HashMap<>();

    /** @param members the table's stored lists, in every shard */
    ReplacedLists(RunSelection selection, String table, List<ListState> members) {
        this.deleted = selection.sites().stream()
                .filter(site -> site.state() == KnownSite.State.DELETED)
                .map(site -> MatchedWords.scope(site.id()))
                .collect(Collectors.toSet());
        if (deleted.isEmpty()) {
            return;
        }
        members.forEach(
                list -> newest.merge(SiteUrls.comparable(list.identity().siteUrl()), list.lastCurrent(), Math::max));
        selection
                .selected()
                .filter(list -> list.owner().equals(table))
                .forEach(list ->
                        newest.put(SiteUrls.comparable(list.list().site().url()), Long.MAX_VALUE));
    }

    @Override
    public boolean test(ListState list) {
        return deleted.contains(MatchedWords.scope(list.identity().siteId()))
                && newest.getOrDefault(SiteUrls.comparable(list.identity().siteUrl()), 0L) > list.lastCurrent();
    }
}

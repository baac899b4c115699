package io.spsync.engine.adopt;

import io.spsync.core.source.Site;
import io.spsync.engine.schema.LookupRecipe;
import io.spsync.engine.state.FormerLists;
import io.spsync.engine.state.ListIdentity;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells from the state which copied list each stored lookup points into. */
final class StoredLookups {
    /** By site collection, the lists that are in it or that replaced one in it. */
    private final Map<String, Set<ListState>> byCollection = new HashMap<>();

    /** The ids bound the list's rows in which the column points at the target. */
    record Referrer(ListState list, MappedColumn column, int firstId, int lastId) {}

    StoredLookups(List<ListState> states) {
        for (ListState state : states) {
            Stream.concat(
                            Stream.of(state.identity().siteId()),
                            FormerLists.of(state).map(FormerLists.Former::siteId))
                    .forEach(site -> byCollection
                            .computeIfAbsent(Site.collectionOf(site), unused -> new LinkedHashSet<>())
                            .add(state));
        }
    }

    /** Every stored lookup into the list, frozen ones and its own too. */
    List<Referrer> into(ListState target) {
        List<Referrer> referrers = new ArrayList<>();
        for (ListState list : near(target.identity().siteId())) {
            for (MappedColumn column : lookups(list.mapping())) {
                if (!LookupRecipe.pointsAt(list.mapping(), column, target)) {
                    continue;
                }
                if (reaches(list.identity().siteId(), target)) {
                    referrers.add(new Referrer(list, column, 1, Integer.MAX_VALUE));
                } else {
                    // The list has left the target's site, and only the rows that it had there point at it.
                    FormerLists.of(list)
                            .filter(former -> reaches(former.siteId(), target))
                            .forEach(former -> referrers.add(new Referrer(
                                    list, column, former.offset(), former.offset() + FormerLists.SPAN - 1)));
                }
            }
        }
        return referrers;
    }

    /** The lookups that were pointed from this list at another, and whose detached ids are of no other list. */
    List<Referrer> detachedFrom(ListState target) {
        Set<String> formers =
                FormerLists.of(target).map(FormerLists.Former::listId).collect(Collectors.toSet());
        return near(target.identity().siteId()).stream()
                .filter(list -> reaches(list.identity().siteId(), target))
                .flatMap(list -> lookups(list.mapping()).stream()
                        .filter(column ->
                                column.lineage() == null || !column.lineage().returned())
                        .filter(column -> LookupRecipe.formerTargets(column)
                                .filter(id -> !formers.contains(id))
                                .toList()
                                .equals(List.of(target.identity().listId())))
                        .map(column -> new Referrer(list, column, 1, Integer.MAX_VALUE)))
                .toList();
    }

    Optional<ListState> targetOf(ListState list, MappedColumn column) {
        return near(list.identity().siteId()).stream()
                .filter(target -> reaches(list.identity().siteId(), target)
                        && LookupRecipe.pointsAt(list.mapping(), column, target))
                .findFirst();
    }

    private static List<MappedColumn> lookups(Mapping mapping) {
        return mapping.columns().stream().filter(LookupRecipe::isLookup).toList();
    }

    /** List ids repeat across sites, so a list of the lookup's own site comes before one elsewhere in its collection. */
    private boolean reaches(String siteId, ListState target) {
        ListIdentity to = target.identity();
        return Site.collectionOf(siteId).equals(Site.collectionOf(to.siteId()))
                && (Site.isSame(siteId, to.siteId())
                        || near(siteId).stream()
                                .map(ListState::identity)
                                .noneMatch(other ->
                                        other.listId().equals(to.listId()) && Site.isSame(siteId, other.siteId())));
    }

    private Set<ListState> near(String siteId) {
        return byCollection.getOrDefault(Site.collectionOf(siteId), Set.of());
    }
}

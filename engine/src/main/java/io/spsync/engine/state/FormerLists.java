package io.spsync.engine.state;

import io.spsync.core.source.Site;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The lists whose tables others have taken over. Their rows stay under ids that SharePoint will not reach, so to the
 * rest of the engine they are ordinary deleted rows.
 */
public final class FormerLists {
    /** What is added to the ids of the first list that a table loses. */
    public static final int FIRST_OFFSET = 1_000_000_000;

    /** How many ids each has. SharePoint allows a list 30 million items. */
    public static final int SPAN = 100_000_000;

    /**
     * What is added to a lookup's stored ids when it is pointed at another list. No row has such an id, so they join to
     * nothing until an adoption of their own list gives them its offset.
     */
    public static final int DETACHED = FIRST_OFFSET - SPAN;

    /** The last offset whose ids fit in 32 bits. */
    public static final int LAST_OFFSET = 2_000_000_000;

    public record Former(String siteId, String listId, int offset, ListIdentity successor) {
        /** Whether the list was restored, and has taken its table back. */
        public boolean isCurrent() {
            return siteId.equals(successor.siteId()) && listId.equals(successor.listId());
        }
    }

    private final Map<String, List<Former>> byListId;

    /** The site collection and id of each list that has tables now. */
    private final Set<String> copied;

    public FormerLists(List<ListState> states) {
        byListId = states.stream().flatMap(FormerLists::of).collect(Collectors.groupingBy(Former::listId));
        copied = states.stream()
                .map(ListState::identity)
                .map(list -> Site.collectionOf(list.siteId()) + list.listId())
                .collect(Collectors.toSet());
    }

    public static Stream<Former> of(ListState state) {
        return state.contents().formerLists.entrySet().stream().map(former -> {
            int slash = former.getKey().lastIndexOf('/');
            return new Former(
                    former.getKey().substring(0, slash),
                    former.getKey().substring(slash + 1),
                    former.getValue(),
                    state.identity());
        });
    }

    /** The offset that this list's rows get when it is replaced. */
    public static int nextOffset(ListState state) {
        return of(state).mapToInt(former -> former.offset() + SPAN).max().orElse(FIRST_OFFSET);
    }

    /** What a lookup of this site must add to its ids, or 0. */
    public int offset(String siteId, UUID target) {
        return find(siteId, target, former -> sameCollection(former.siteId(), siteId))
                .map(Former::offset)
                .orElse(0);
    }

    /** The list that stands in the place of a lookup's target. The site may have moved along with that. */
    public Optional<ListIdentity> successor(String siteId, UUID target) {
        return find(
                        siteId,
                        target,
                        former -> sameCollection(former.siteId(), siteId)
                                || sameCollection(former.successor().siteId(), siteId))
                .map(Former::successor);
    }

    /** List ids repeat across sites, so a list of the site itself comes first, and then one that is still copied. */
    private Optional<Former> find(String siteId, UUID target, Predicate<Former> inReach) {
        List<Former> formers = byListId.getOrDefault(target.toString(), List.of()).stream()
                .filter(inReach)
                .filter(former -> !former.isCurrent())
                .toList();
        if (formers.isEmpty()) {
            return Optional.empty();
        }
        return formers.stream()
                .filter(former -> Site.isSame(former.siteId(), siteId))
                .findFirst()
                .or(() -> copied.contains(Site.collectionOf(siteId) + target)
                        ? Optional.empty()
                        : Optional.of(formers.get(0)));
    }

    private static boolean sameCollection(String siteId, String other) {
        return Site.collectionOf(siteId).equals(Site.collectionOf(other));
    }
}

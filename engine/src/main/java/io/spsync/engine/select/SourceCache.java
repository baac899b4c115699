package io.spsync.engine.select;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.Person;
import io.spsync.core.source.Site;
import io.spsync.core.source.SiteAddress;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.SourceList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * What changes slowly in SharePoint, asked for once: sites, lists, people and columns. It serves one run, or the polls
 * of a few minutes. A failure is never kept. Safe for many threads.
 */
public final class SourceCache {
    private record Named(Site site, String idOrTitle) {}

    private final Source source;
    private final Map<SiteAddress, Site> sites = new ConcurrentHashMap<>();
    private final Map<Site, List<SourceList>> listings = new ConcurrentHashMap<>();
    private final Map<Named, Optional<SourceList>> singleLists = new ConcurrentHashMap<>();
    private final Map<UUID, Optional<Map<Integer, Person>>> people = new ConcurrentHashMap<>();
    private final Map<SourceList, List<SourceColumn>> columns = new ConcurrentHashMap<>();

    private final Map<Named, Optional<List<SourceColumn>>> definitions = new ConcurrentHashMap<>();

    public SourceCache(Source source) {
        this.source = source;
    }

    /**
     * Drops the answers that a missing grant gives, so that the next poll asks again. A site that shows no lists while
     * one of them answers is under a grant on single lists, and stays so.
     */
    public void forgetRefusals() {
        singleLists.values().removeIf(Optional::isEmpty);
        listings.forEach((site, lists) -> {
            if (lists.isEmpty()
                    && singleLists.keySet().stream()
                            .noneMatch(named -> named.site().equals(site))) {
                listings.remove(site);
                people.remove(site.collectionId(), Optional.empty());
            }
        });
    }

    Site site(SiteAddress address) {
        return once(sites, address, () -> source.site(address));
    }

    List<SourceList> lists(Site site) {
        return once(listings, site, () -> source.lists(site));
    }

    Optional<SourceList> list(Site site, String idOrTitle) {
        return once(singleLists, new Named(site, idOrTitle), () -> source.list(site, idOrTitle));
    }

    public Optional<Map<Integer, Person>> people(Site site) {
        return once(people, site.collectionId(), () -> source.people(site));
    }

    public Optional<Map<Integer, Person>> peopleNow(Site site) {
        Optional<Map<Integer, Person>> now = source.people(site);
        if (now.isPresent()) {
            people.put(site.collectionId(), now);
        }
        return now;
    }

    /** As {@link #columnsNow} last gave them. */
    public Optional<List<SourceColumn>> lastColumns(SourceList list) {
        return Optional.ofNullable(columns.get(list));
    }

    public List<SourceColumn> columnsNow(SourceList list, Map<UUID, ColumnType> inferred, boolean recheck) {
        List<SourceColumn> now = source.columns(list, inferred, recheck);
        columns.put(list, now);
        definitions.put(named(list), Optional.of(now));
        return now;
    }

    /** The columns of a list that a lookup points at; empty when this sign-in may not read them. */
    public Optional<List<SourceColumn>> definitions(SourceList list, Map<UUID, ColumnType> inferred) {
        return once(definitions, named(list), () -> {
            try {
                return Optional.of(source.columns(list, inferred, false));
            } catch (SyncException failure) {
                if (failure.code() != ErrorCode.ACCESS_DENIED && failure.code() != ErrorCode.NOT_FOUND) {
                    throw failure;
                }
                return Optional.empty();
            }
        });
    }

    public void forgetDefinitions(SourceList list) {
        definitions.remove(named(list));
    }

    private static Named named(SourceList list) {
        return new Named(list.site(), list.id().toString());
    }

    /** With computeIfAbsent, one site's request could hold up another's. */
    private static <K, V> V once(Map<K, V> answers, K question, Supplier<V> ask) {
        V answer = answers.get(question);
        if (answer == null) {
            answer = ask.get();
            answers.put(question, answer);
        }
        return answer;
    }
}

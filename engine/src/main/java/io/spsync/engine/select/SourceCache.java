package io.spsync.engine.select;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.ListedSite;
import io.spsync.core.source.Person;
import io.spsync.core.source.Site;
import io.spsync.core.source.SiteAddress;
import io.spsync.core.source.SiteGroup;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.SourceList;
import io.spsync.engine.KnownSite;
import io.spsync.engine.Replication;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.state.ListState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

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

    private final Map<SourceList, List<SourceColumn>> trusted = new ConcurrentHashMap<>();
    private final Map<Named, Optional<List<SourceColumn>>> definitions = new ConcurrentHashMap<>();

    private final Map<List<SiteRule>, List<ListedSite>> tenant = new ConcurrentHashMap<>();
    private final Map<Site, List<Site>> subsites = new ConcurrentHashMap<>();
    private final Map<SiteGroup.Register, List<String>> registers = new ConcurrentHashMap<>();
    private final Map<String, KnownSite.State> absences = new ConcurrentHashMap<>();
    private final Set<String> archived = ConcurrentHashMap.newKeySet();

    /** Thousands of lists have the same built-in columns, which are kept once. */
    private final Map<String, SourceColumn> distinctColumns = new ConcurrentHashMap<>();

    public SourceCache(Source source) {
        this.source = source;
    }

    /**
     * Drops the answers that a missing grant gives, so that the next poll asks again. A site that shows no lists while
     * one of them answers is under a grant on single lists, and stays so.
     */
    public void forgetRefusals() {
        singleLists.values().removeIf(Optional::isEmpty);
        Set<Site> granted = singleLists.keySet().stream().map(Named::site).collect(Collectors.toSet());
        listings.forEach((site, lists) -> {
            if (lists.isEmpty() && !granted.contains(site)) {
                listings.remove(site);
                people.remove(site.collectionId(), Optional.empty());
            }
        });
    }

    public Site site(SiteAddress address) {
        return once(sites, address, () -> source.site(address));
    }

    /** The top sites that the patterns have a use for. One listing serves all of the replication's groups. */
    List<ListedSite> allSites(Replication replication) {
        synchronized (tenant) {
            return once(tenant, replication.sites(), () -> {
                List<ListedSite> listed = source.allSites(GroupSites.wantedBy(replication.sites()));
                listed.stream()
                        .filter(ListedSite::archived)
                        .forEach(site -> archived.add(site.site().collectionId().toString()));
                return listed;
            });
        }
    }

    List<Site> subsites(Site site) {
        return once(subsites, site, () -> source.subsites(site));
    }

    List<String> register(SiteGroup.Register register) {
        return once(registers, register, () -> new RegisterReader(source, register).addresses());
    }

    /** Only the listing may tell, or only the site itself. */
    boolean isArchived(String siteId) {
        return archived.contains(Site.collectionOf(siteId)) || source.isArchived(siteId);
    }

    /** Whether the site was found deleted or archived. */
    Optional<KnownSite.State> absence(String siteId) {
        return Optional.ofNullable(absences.get(siteId));
    }

    void noteAbsence(String siteId, KnownSite.State state) {
        absences.put(siteId, state);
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

    /** The same for the same columns in any order. */
    public static String digest(List<SourceColumn> columns) {
        return Uuids.of(columns.stream().map(ColumnText::of).sorted().collect(Collectors.joining("\n")))
                .toString();
    }

    /** The columns that the site's listing carried, if they are just those of the digest. It costs no request. */
    public Optional<List<SourceColumn>> listed(SourceList list, Map<UUID, ColumnType> inferred, String digest) {
        return source.listedColumns(list, inferred)
                .filter(listed -> digest(listed).equals(digest))
                .map(this::shared);
    }

    /** Lets the listing stand in for a request where it shows, in every detail, what the last such request gave. */
    public void trustListing(SourceList list, ListState state) {
        if (!columns.containsKey(list)) {
            listed(list, state.mapping().inferredById(), state.columnsDigest()).ifPresent(listed -> {
                trusted.put(list, listed);
                definitions.putIfAbsent(named(list), Optional.of(listed));
            });
        }
    }

    /** Gives the columns of a trusted listing once. From then on they are the {@link #lastColumns}. */
    public Optional<List<SourceColumn>> takeListed(SourceList list) {
        Optional<List<SourceColumn>> listed = Optional.ofNullable(trusted.remove(list));
        listed.ifPresent(found -> columns.put(list, found));
        return listed;
    }

    /** As {@link #columnsNow} or {@link #takeListed} last gave them. */
    public Optional<List<SourceColumn>> lastColumns(SourceList list) {
        return Optional.ofNullable(columns.get(list));
    }

    public List<SourceColumn> columnsNow(SourceList list, Map<UUID, ColumnType> inferred, boolean recheck) {
        List<SourceColumn> now = shared(source.columns(list, inferred, recheck));
        trusted.remove(list);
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
                failure.rethrowUnless(ErrorCode.ACCESS_DENIED, ErrorCode.NOT_FOUND);
                return Optional.empty();
            }
        });
    }

    /** Whether the list's columns have been asked for. */
    public boolean hasDefinitions(Site site, UUID listId) {
        return definitions.containsKey(new Named(site, listId.toString()));
    }

    public void forgetDefinitions(SourceList list) {
        definitions.remove(named(list));
    }

    private List<SourceColumn> shared(List<SourceColumn> found) {
        return found.stream()
                .map(column -> distinctColumns.computeIfAbsent(ColumnText.of(column), text -> column))
                .toList();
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

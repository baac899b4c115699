package io.spsync.engine.adopt;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.ServerPaths;
import io.spsync.engine.AdoptOptions;
import io.spsync.engine.Replication;
import io.spsync.engine.Tuning;
import io.spsync.engine.naming.SnakeCase;
import io.spsync.engine.run.SiteResolver;
import io.spsync.engine.select.EntrySites;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.select.SelectionContext;
import io.spsync.engine.select.SiteLists;
import io.spsync.engine.select.SiteUrls;
import io.spsync.engine.state.ListIdentity;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.SiteOrigin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pairs the copied lists that the config no longer finds with the new lists that stand in their place. */
final class SuccessorSearch {
    record Pair(ListState old, SelectedList successor) {}

    /** How surely a new list replaces an old one, the surest first. */
    private enum Likeness {
        SAME_TABLE,
        SAME_SITE,
        OTHER_SITE,
        NONE
    }

    private final SelectionContext context;
    private final Tuning tuning;
    private final AdoptOptions options;
    private final List<SelectedList> selected;
    private final Set<String> sitesInConfig;

    SuccessorSearch(SelectionContext context, Tuning tuning, AdoptOptions options) {
        this.context = context;
        this.tuning = tuning;
        this.options = options;
        this.selected = select(context.states());
        this.sitesInConfig = selected.stream()
                .map(list -> MatchedWords.scope(list.origin().siteId()))
                .collect(Collectors.toSet());
    }

    List<Pair> find() {
        Set<String> found = selected.stream().map(SelectedList::scope).collect(Collectors.toSet());
        Predicate<ListState> unfound = state -> !found.contains(state.identity().scope());
        List<ListState> old = context.states().stream()
                .filter(this::isOnSite)
                .filter(state -> options.list() == null
                        ? unfound.test(state) && !state.isRetired()
                        : state.answersTo(options.list()))
                .toList();
        if (old.isEmpty()) {
            return requireSomeIfNamed(List.of(), "has copied no such list");
        }
        // The config follows a copied site or list by its id, and shows what has taken its place only once that is
        // forgotten.
        List<SelectedList> afresh = select(context.states().stream()
                .filter(state -> !unfound.test(state) && !old.contains(state))
                .toList());
        Set<String> seen = context.states().stream()
                .map(state -> state.identity().scope())
                .collect(Collectors.toCollection(HashSet::new));
        List<SelectedList> fresh = Stream.concat(selected.stream(), afresh.stream())
                .filter(list -> seen.add(list.scope()))
                .filter(this::isNamed)
                .toList();
        if (options.successor() != null && old.size() == 1 && fresh.size() == 1 && sameKind(old.get(0), fresh.get(0))) {
            return List.of(new Pair(old.get(0), fresh.get(0)));
        }
        return requireSomeIfNamed(pair(old, fresh), "finds no list that is not copied yet and could take its place");
    }

    private List<Pair> pair(List<ListState> old, List<SelectedList> fresh) {
        List<Pair> pairs = new ArrayList<>();
        Set<String> paired = new HashSet<>();
        for (Likeness wanted : List.of(Likeness.SAME_TABLE, Likeness.SAME_SITE, Likeness.OTHER_SITE)) {
            List<Pair> alike = old.stream()
                    .filter(state -> !paired.contains(state.identity().scope()))
                    .flatMap(state -> fresh.stream()
                            .filter(list -> likeness(state, list) == wanted && !paired.contains(list.scope()))
                            .map(list -> new Pair(state, list)))
                    .toList();
            for (Pair pair : alike) {
                if (!paired.add(pair.old().identity().scope())
                        || !paired.add(pair.successor().scope())) {
                    throw SyncException.config(
                            "It is not clear whether " + pair.successor().subject() + " replaces the list of "
                                    + pair.old().listName().label() + ", as others look the same.",
                            "Name the old list with --list and --site, and the new one with --with.");
                }
            }
            pairs.addAll(alike);
        }
        return pairs;
    }

    private Likeness likeness(ListState state, SelectedList list) {
        if (!sameKind(state, list)) {
            return Likeness.NONE;
        }
        ListIdentity old = state.identity();
        boolean sameTable = SnakeCase.same(old.tableStem(), list.tableStem());
        if (sameTable && !list.combined()) {
            return Likeness.SAME_TABLE;
        }
        if (!sameTable
                && !old.name().equalsIgnoreCase(list.list().name())
                && !old.title().equalsIgnoreCase(list.list().title())
                && (old.selector().isEmpty() || !old.selector().equalsIgnoreCase(list.selector()))) {
            return Likeness.NONE;
        }
        String site = MatchedWords.scope(old.siteId());
        if (site.equals(MatchedWords.scope(list.origin().siteId()))
                || sameUrl(old.siteUrl(), list.list().site().url())) {
            return Likeness.SAME_SITE;
        }
        // Sites come and go in a group, and all have like lists.
        boolean mayHaveMoved = options.successor() != null || (!list.combined() && !sitesInConfig.contains(site));
        return mayHaveMoved ? Likeness.OTHER_SITE : Likeness.NONE;
    }

    private List<Pair> requireSomeIfNamed(List<Pair> pairs, String lack) {
        if (pairs.isEmpty() && (options.list() != null || options.site() != null || options.successor() != null)) {
            throw SyncException.config(
                    "There is nothing to adopt: the replication '"
                            + context.replication().name() + "' " + lack + ".",
                    "`spsync status` shows the copied lists. The config must name the new list. If a run has given that"
                            + " tables of its own, remove them with `spsync reset` first.");
        }
        return pairs;
    }

    /** The lists that the config would name if only these had been copied. One that is held counts, since its rows are wanted. */
    private List<SelectedList> select(List<ListState> states) {
        SiteResolver resolver = new SiteResolver(context.knowing(states), tuning);
        return context.replication().sites().stream()
                .map(rule -> rule.withNewLists(Replication.NewLists.COPY, List.of()))
                .flatMap(rule -> entry(resolver, rule).stream())
                .flatMap(SuccessorSearch::sitesOf)
                .flatMap(site -> site.selectedLists().stream())
                .toList();
    }

    /** Empty if its site has gone. */
    private static Optional<EntrySites> entry(SiteResolver resolver, Replication.SiteRule rule) {
        try {
            return Optional.of(resolver.entry(rule, siteId -> true));
        } catch (SyncException failure) {
            failure.rethrowUnless(ErrorCode.NOT_FOUND, ErrorCode.ACCESS_DENIED);
            return Optional.empty();
        }
    }

    /** An outage must not pass for a list that has gone. */
    private static Stream<SiteLists> sitesOf(EntrySites entry) {
        for (ListSelection.Failed failed : entry.failures()) {
            if (failed.failure().code() == ErrorCode.SOURCE_UNAVAILABLE) {
                throw failed.failure();
            }
        }
        return entry.sites().stream();
    }

    private boolean isOnSite(ListState state) {
        String site = options.site();
        return site == null
                || state.identity().siteId().equalsIgnoreCase(site.strip())
                || sameUrl(state.identity().siteUrl(), site);
    }

    private boolean isNamed(SelectedList list) {
        String word = options.successor();
        return word == null
                || SiteLists.answersTo(list.list(), word)
                || sameUrl(list.list().site().url(), word)
                || ServerPaths.within(
                        SiteUrls.comparable(word),
                        SiteUrls.comparable(list.list().url()));
    }

    /** A list cannot move between a table of its own and a combined one, nor between two groups. */
    private static boolean sameKind(ListState state, SelectedList list) {
        return SiteOrigin.of(state).group().equals(list.origin().group());
    }

    private static boolean sameUrl(String one, String other) {
        return SiteUrls.comparable(one).equals(SiteUrls.comparable(other));
    }
}

package io.spsync.engine.select;

import io.spsync.core.source.SourceList;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.state.Admitted;
import io.spsync.engine.state.Holding;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.SiteOrigin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Applies {@code new_lists: hold} to one site. A single site knows its lists by id. The sites of a group share theirs, and
 * know them by internal name, so that a new site's usual lists pass.
 */
final class ListHolds {
    private final SiteRule rule;
    private final Admitted admitted;
    private final boolean grouped;
    private final String scope;
    private final Admitted.Gate gate;
    private final List<Holding.Named> held = new ArrayList<>();
    private final List<String> passed = new ArrayList<>();

    ListHolds(SelectionContext context, SiteRule rule, ResolvedSite site) {
        this.rule = rule;
        this.admitted = context.admittedLists();
        this.grouped = site.origin().inGroup();
        this.scope = MatchedWords.scope(
                grouped ? "group " + site.origin().group() : site.origin().siteId());
        this.gate = rule.holdsNewLists()
                ? admitted.gate(scope, () -> copiedKeys(context, site))
                : new Admitted.Gate(true, false, Set.of());
    }

    /** Whether the list is new, and the config does not name it. */
    boolean wouldHold(SourceList list) {
        return list.ordinary()
                && !gate.admits(key(list.id().toString(), list.name()))
                && rule.addLists().stream().noneMatch(word -> SiteLists.answersTo(list, word));
    }

    /** Notes what becomes of a list that the site shows, and returns whether it is held. */
    boolean judge(SourceList list, boolean excluded) {
        if (!wouldHold(list)) {
            passed.add(key(list.id().toString(), list.name()));
            return false;
        }
        if (!excluded) {
            held.add(new Holding.Named(list.id().toString(), list.name(), Texts.clean(list.title())));
        }
        return !excluded;
    }

    /** After every list was judged. A site that shows none has not had its first run. */
    void remember() {
        if (rule.holdsNewLists() && !passed.isEmpty()) {
            admitted.add(scope, Stream.concat(gate.keys().stream(), passed.stream()));
        }
    }

    List<Holding.Named> held() {
        return held.stream().sorted(Comparator.comparing(Holding.Named::name)).toList();
    }

    private Optional<Set<String>> copiedKeys(SelectionContext context, ResolvedSite site) {
        Stream<ListState> copied = grouped
                ? context.states().stream()
                        .filter(state -> SiteOrigin.of(state)
                                .group()
                                .equals(site.origin().group()))
                : site.copied().stream();
        return Optional.of(copied.map(state ->
                                key(state.identity().listId(), state.identity().name()))
                        .collect(Collectors.toSet()))
                .filter(keys -> !keys.isEmpty());
    }

    private String key(String id, String name) {
        return grouped ? MatchedWords.normal(name) : id;
    }
}

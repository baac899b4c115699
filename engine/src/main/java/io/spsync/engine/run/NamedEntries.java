package io.spsync.engine.run;

import io.spsync.core.source.Site;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.engine.select.ConfiguredSite;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SelectionContext;
import io.spsync.engine.state.ListState;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells from the state which entries of the config {@code --list} is about, so that the others cost no request. */
record NamedEntries(SelectionContext context, List<String> words) {
    /**
     * All of them unless every word names a list that was copied before. A lookup can reach any list of its site
     * collection, so the collection's other entries stay in for the sake of their exclusions. Groups always do, since a
     * word means that list in each of their sites.
     */
    List<SiteRule> rules() {
        List<SiteRule> all = context.replication().sites();
        if (words.isEmpty()
                || !words.stream()
                        .allMatch(word -> context.states().stream().anyMatch(state -> state.answersTo(word)))) {
            return all;
        }
        Set<String> collections = context.states().stream()
                .filter(state -> words.stream().anyMatch(state::answersTo))
                .map(NamedEntries::collection)
                .collect(Collectors.toSet());
        return all.stream()
                .filter(rule -> rule.group() != null || spellsAWord(rule) || mayLeadInto(collections, rule))
                .toList();
    }

    /** Whether the lists are all copied already. A new one's names depend on every other list. */
    boolean areCopied(List<ListSelection> lists) {
        return lists.stream()
                .allMatch(list -> list instanceof ListSelection.Ready ready
                        && context.statesOf(ready.selected().origin().siteId()).stream()
                                .anyMatch(state -> state.identity()
                                        .listId()
                                        .equals(ready.selected().list().id().toString())));
    }

    private boolean spellsAWord(SiteRule rule) {
        return rule.lists().stream()
                .anyMatch(list -> words.stream()
                        .anyMatch(word -> word.equalsIgnoreCase(list.name())
                                || word.equalsIgnoreCase(list.settings().table())));
    }

    /** An entry that has led nowhere yet may lead anywhere. */
    private boolean mayLeadInto(Set<String> collections, SiteRule rule) {
        List<String> own = context.states().stream()
                .filter(new ConfiguredSite(rule)::ledTo)
                .map(NamedEntries::collection)
                .toList();
        return own.isEmpty() || own.stream().anyMatch(collections::contains);
    }

    private static String collection(ListState state) {
        return Site.collectionOf(state.identity().siteId());
    }
}

package io.spsync.engine.select;

import io.spsync.core.SyncException;
import io.spsync.core.source.Site;
import io.spsync.core.source.SourceList;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MatchedWords;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The lists that one site's {@code exclude_lists} leaves out. A word goes on matching what it once matched. */
final class ExcludedLists {
    private final List<ExclusionWord> words;
    private final MatchedWords matched;
    private final Site site;
    private final Set<String> spellings = new LinkedHashSet<>();

    ExcludedLists(List<String> words, Site site, MatchedWords matched) {
        this.words = words.stream().map(ExclusionWord::new).toList();
        this.site = site;
        this.matched = matched;
    }

    boolean covers(SourceList list) {
        spellings.add(list.title());
        String scope = MatchedWords.scope(site.id());
        String id = list.id().toString();
        for (ExclusionWord word : words) {
            // A list that is made again may have nothing but its title in common with the old one.
            if (word.matches(list.name(), list.title(), id)
                    || matches(word).contains(id)
                    || matched.titles(scope, word.text()).test(list.title())) {
                remember(word, id);
                matched.addTitle(scope, word.text(), list.title());
            }
        }
        return covers(list.id());
    }

    boolean covers(ListState state) {
        words.stream()
                .filter(word -> state.answersTo(word.text()))
                .forEach(word -> remember(word, state.identity().listId()));
        return covers(
                state.identity().name(),
                state.identity().title(),
                state.identity().listId());
    }

    /** For a list that is known by its id alone. */
    boolean covers(UUID id) {
        return words.stream()
                .anyMatch(word ->
                        matches(word).contains(id.toString()) || word.text().equalsIgnoreCase(id.toString()));
    }

    /** Whether the config excludes a list by the very word that it also names it by. */
    boolean hasWord(String word) {
        return words.stream().anyMatch(own -> own.text().equalsIgnoreCase(word));
    }

    /**
     * Fails for a word that has matched none of the lists asked about, in this run or any other: it may be a typo for a
     * list that must stay out.
     *
     * @param named the config's words for the lists to copy
     */
    void requireMatches(List<String> named) {
        for (ExclusionWord word : words) {
            if (!word.isPattern()
                    && matches(word).isEmpty()
                    && named.stream().noneMatch(word.text()::equalsIgnoreCase)) {
                throw SyncException.config(
                        "exclude_lists names '" + word.text() + "', which is no list of " + site.url()
                                + ", so nothing of that site is copied.",
                        word.advice(spellings));
            }
        }
    }

    private boolean covers(String name, String title, String id) {
        boolean covered = false;
        for (ExclusionWord word : words) {
            if (word.matches(name, title, id)) {
                remember(word, id);
            }
            covered |= matches(word).contains(id);
        }
        return covered;
    }

    private void remember(ExclusionWord word, String id) {
        matched.add(MatchedWords.scope(site.id()), Map.of(word.text(), List.of(id)));
    }

    private List<String> matches(ExclusionWord word) {
        return matched.in(MatchedWords.scope(site.id())).getOrDefault(MatchedWords.normal(word.text()), List.of());
    }
}

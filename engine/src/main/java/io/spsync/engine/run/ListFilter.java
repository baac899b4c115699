package io.spsync.engine.run;

import io.spsync.core.SyncException;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.select.SiteLists;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Narrows a run to the lists that {@code --list} names. A word means that list in every site. */
record ListFilter(List<String> words) {
    boolean matchesEveryWord(List<ListSelection> lists) {
        return words.stream().allMatch(word -> lists.stream().anyMatch(list -> answersTo(list, word)));
    }

    /** @param all the config's lists, among which each word must match */
    List<ListSelection> apply(List<ListSelection> lists, List<ListSelection> all) {
        if (words.isEmpty()) {
            return lists;
        }
        List<ListSelection> named = lists.stream()
                .filter(list -> words.stream().anyMatch(word -> answersTo(list, word)))
                .toList();
        for (String word : words) {
            if (all.stream().noneMatch(list -> answersTo(list, word))) {
                // The list may well be on a site that could not be read.
                List<ListSelection> sites = all.stream()
                        .filter(list -> list.name().title().isEmpty())
                        .toList();
                if (!sites.isEmpty()) {
                    return Stream.concat(named.stream(), sites.stream()).toList();
                }
                throw SyncException.config(
                        "The config has no list '" + word + "'.",
                        "Name one of: "
                                + all.stream()
                                        .map(list -> list.name().label())
                                        .distinct()
                                        .collect(Collectors.joining(", "))
                                + ".");
            }
        }
        return named;
    }

    private static boolean answersTo(ListSelection list, String word) {
        return word.equalsIgnoreCase(list.name().title())
                || word.equalsIgnoreCase(list.name().table())
                || (list instanceof ListSelection.Ready ready
                        && (SiteLists.answersTo(ready.selected().list(), word)
                                || word.equalsIgnoreCase(ready.selected().selector())));
    }
}

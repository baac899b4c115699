package io.spsync.engine.run;

import io.spsync.core.SyncException;
import io.spsync.engine.ListSettings;
import io.spsync.engine.schema.Exclusions;
import io.spsync.engine.schema.GuardedWords;
import io.spsync.engine.select.ExclusionWord;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.ListState;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;

/**
 * Matches the exclusions and masks for the lists of one combined table before any of them is read. A column that a word
 * matches in one site is then left out or masked in all, also where it has another title.
 */
final class CombinedExclusions {
    private final Exclusions exclusions;
    private final List<SelectedList> lists;
    private final List<ListState> stored;
    private final SelectedList first;
    private final Set<String> spellings = new ConcurrentSkipListSet<>();

    /** @param stored the lists that the table holds already, in every shard */
    CombinedExclusions(Exclusions exclusions, List<SelectedList> lists, List<ListState> stored) {
        this.exclusions = exclusions;
        this.lists = lists;
        this.stored = stored;
        this.first = lists.get(0);
    }

    /** Returns the failure for a word that is written for this table's lists and matches in none. */
    Optional<SyncException> match(int threads) {
        if (new GuardedWords(first.settings()).isEmpty()) {
            return Optional.empty();
        }
        exclusions.tables().matchStored(first, stored);
        Set<String> copied = stored.stream()
                .map(state -> state.identity().siteId() + state.identity().listId())
                .collect(Collectors.toSet());
        List<SyncException> failures = Workers.failures(
                threads,
                lists,
                list -> survey(
                        list,
                        copied.contains(list.origin().siteId() + list.list().id())),
                (list, failure) -> failure);
        return typo().map(word -> {
            String problem = new GuardedWords(first.own()).keyOf(word.text()) + " names '" + word.text()
                    + "', which is no column of list '" + first.list().title() + "' on any of its sites";
            return failures.isEmpty()
                    ? SyncException.config(problem + ".", word.advice(spellings))
                    : new SyncException(
                            failures.get(0).code(),
                            problem + " that could be read. " + failures.get(0).problem(),
                            failures.get(0).remedy() + " If the word is mistyped: " + word.advice(spellings));
        });
    }

    /** A pattern or a default may never match in this table, so those are tried only on new lists. */
    private void survey(SelectedList list, boolean copied) {
        if (typo().isPresent() || (!copied && !unmatched(first.settings()).isEmpty())) {
            spellings.addAll(ExclusionWord.spellings(exclusions.survey(list)));
        }
    }

    private Optional<ExclusionWord> typo() {
        return unmatched(first.own()).stream()
                .map(ExclusionWord::new)
                .filter(word -> !word.isPattern())
                .findFirst();
    }

    private List<String> unmatched(ListSettings settings) {
        return new GuardedWords(settings)
                .all().stream()
                        .filter(word -> !exclusions.tables().hasMatched(first, word))
                        .toList();
    }
}

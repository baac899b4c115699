package io.spsync.engine.run;

import io.spsync.core.Nearest;
import io.spsync.core.SyncException;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.ListSettings;
import io.spsync.engine.schema.Exclusions;
import io.spsync.engine.schema.GuardedWords;
import io.spsync.engine.select.ExclusionWord;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.state.ListState;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;

/**
 * Checks the columns that {@code defaults} names. Such a word need not match in every list, but one that matches in none
 * is a typo: in an exclusion or a mask it would let a column in, and in {@code include_columns} erase one.
 */
final class DefaultWords {
    private final Exclusions exclusions;
    private final GuardedWords guarded;
    private final Set<String> excluding = new ConcurrentSkipListSet<>();
    private final Set<String> including = new ConcurrentSkipListSet<>();
    private final Set<String> spellings = new ConcurrentSkipListSet<>();

    DefaultWords(ListSettings defaults, Exclusions exclusions, List<ListState> states) {
        this.exclusions = exclusions;
        this.guarded = new GuardedWords(defaults);
        guarded.all().stream()
                .filter(word -> !new ExclusionWord(word).isPattern() && !exclusions.hasMatched(word))
                .forEach(excluding::add);
        defaults.includeColumns().stream()
                .filter(word -> !states.isEmpty()
                        && states.stream()
                                .noneMatch(state -> state.mapping().matched().containsKey(word)))
                .forEach(including::add);
    }

    /**
     * Reads lists' columns until each new word has matched.
     *
     * @param selections every list of the config, so that the answer is the same for each shard and each {@code --list}
     */
    void requireMatches(List<ListSelection> selections, int threads) {
        if (isSettled() || selections.stream().noneMatch(ListSelection.Ready.class::isInstance)) {
            return;
        }
        List<ListSelection.Failed> failures = Workers.failures(
                threads, selections, this::survey, (list, failure) -> new ListSelection.Failed(list.name(), failure));
        if (isSettled()) {
            return;
        }
        boolean excludes = !excluding.isEmpty();
        String word = (excludes ? excluding : including).iterator().next();
        String problem = "defaults." + (excludes ? guarded.keyOf(word) : "include_columns") + " names '" + word
                + "', which is no column of any list";
        String advice = excludes
                ? new ExclusionWord(word).advice(spellings)
                : Nearest.hint(word, spellings) + "Correct or remove the word.";
        if (!failures.isEmpty()) {
            ListSelection.Failed failed = failures.get(0);
            throw new SyncException(
                    failed.failure().code(),
                    problem + " that could be read, so nothing is copied. It may be one of "
                            + failed.name().label() + ". "
                            + failed.failure().problem(),
                    failed.failure().remedy() + " If the word is mistyped: " + advice);
        }
        throw SyncException.config(problem + ", so nothing is copied.", advice);
    }

    private void survey(ListSelection selection) {
        if (!isSettled()) {
            List<SourceColumn> columns = exclusions.survey(selection.ready().selected());
            spellings.addAll(ExclusionWord.spellings(columns));
            excluding.removeIf(exclusions::hasMatched);
            including.removeIf(word -> columns.stream()
                    .anyMatch(column -> Stream.of(
                                    column.name(), column.title(), column.id().toString())
                            .anyMatch(word::equalsIgnoreCase)));
        }
    }

    private boolean isSettled() {
        return excluding.isEmpty() && including.isEmpty();
    }
}

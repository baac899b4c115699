package io.spsync.engine.adopt;

import io.spsync.core.source.SourceColumn;
import io.spsync.engine.ListSettings;
import io.spsync.engine.select.ExclusionWord;
import io.spsync.engine.state.ListIdentity;
import io.spsync.engine.state.MatchedWords;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Says where an adoption might copy a guarded column in clear, or mistake one column for another. */
record ColumnDoubts(SuccessorSearch.Pair pair, MatchedWords words, ColumnPairs columns) {
    Stream<String> all() {
        return Stream.of(unguarded(), misdirected(), crossed()).flatMap(doubts -> doubts);
    }

    /** A word whose column the new list lacks may have to cover one of the columns that only the new list has. */
    private Stream<String> unguarded() {
        ListIdentity old = pair.old().identity();
        List<String> exposed = columns.unfamiliar().stream()
                .filter(column -> configured().noneMatch(word -> matches(word, column.name(), column)))
                .map(SourceColumn::name)
                .toList();
        return words.in(old.scope()).entrySet().stream()
                .filter(word -> !exposed.isEmpty() && hasLostAColumn(word))
                .map(word -> "The config's word '" + word.getKey() + "' excluded or masked "
                        + String.join(", ", word.getValue())
                        + ", which the new list may have under another name. It would copy "
                        + String.join(", ", exposed)
                        + " in clear, so add the right one to the config first.");
    }

    private boolean hasLostAColumn(Map.Entry<String, List<String>> word) {
        long lost = word.getValue().stream()
                .filter(name -> !columns.continues(name))
                .count();
        // A position says nothing of what a column holds.
        long found = columns.unfamiliar().stream()
                .filter(column -> matches(
                        word.getKey(),
                        ColumnPairs.isPositional(column.name()) ? column.title() : column.name(),
                        column))
                .count();
        return lost > found;
    }

    /** A word for an internal name that has gone to another column would erase or mask that one's old values. */
    private Stream<String> misdirected() {
        return columns.all().entrySet().stream()
                .filter(each -> pair.old()
                                .mapping()
                                .withheld()
                                .sources()
                                .contains(each.getValue().name())
                        || columns.changedNames().containsKey(each.getValue().name()))
                .flatMap(each -> configured()
                        .filter(word -> matches(word, each.getValue().name(), each.getValue())
                                && !matches(word, each.getKey().sourceName(), each.getValue()))
                        .map(word -> "The config's word '" + word + "' would now exclude or mask '"
                                + each.getValue().title()
                                + "', in the old rows too. Name the right column by its title."));
    }

    private Stream<String> crossed() {
        return columns.crossed().entrySet().stream()
                .map(each -> each.getValue().name() + " was '" + each.getKey().title() + "' and is now '"
                        + each.getValue().title() + "', so the values of two columns would be mixed.");
    }

    private Stream<String> configured() {
        ListSettings settings = pair.successor().settings();
        return Stream.concat(settings.excludeColumns().stream(), settings.maskColumns().keySet().stream());
    }

    private static boolean matches(String word, String name, SourceColumn column) {
        return new ExclusionWord(word).matches(name, column.title(), column.id().toString());
    }
}

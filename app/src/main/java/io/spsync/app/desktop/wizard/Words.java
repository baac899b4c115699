package io.spsync.app.desktop.wizard;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Matches a config's words for lists and columns much as the engine does, so that a page can say what they reach. */
final class Words {
    private Words() {}

    /** The first of the words that is one of the names, or a pattern for one. */
    static Optional<String> find(List<String> words, List<String> names) {
        return words.stream()
                .filter(word -> names.stream().anyMatch(pattern(word).asMatchPredicate()))
                .findFirst();
    }

    private static Pattern pattern(String word) {
        return Pattern.compile(
                Stream.of(word.strip().split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*")),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }
}

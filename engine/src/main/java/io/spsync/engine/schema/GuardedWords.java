package io.spsync.engine.schema;

import io.spsync.engine.ListSettings;
import io.spsync.engine.state.MatchedWords;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The words that keep clear values out of the copy, and so fail closed: those of exclusions and of masks. */
public record GuardedWords(ListSettings settings) {
    public List<String> all() {
        return settings.maskColumns().isEmpty()
                ? settings.excludeColumns()
                : Stream.concat(settings.excludeColumns().stream(), settings.maskColumns().keySet().stream())
                        .distinct()
                        .toList();
    }

    public boolean isEmpty() {
        return all().isEmpty();
    }

    /** The config's key that has the word. */
    public String keyOf(String word) {
        return settings.excludeColumns().contains(word) ? "exclude_columns" : "mask_columns";
    }

    /** Takes out of what words have matched the words that only mask. */
    Map<String, List<String>> withoutMasks(Map<String, List<String>> remembered) {
        Map<String, List<String>> kept = new TreeMap<>(remembered);
        settings.maskColumns().keySet().stream()
                .filter(word -> settings.excludeColumns().stream().noneMatch(word::equalsIgnoreCase))
                .forEach(word -> kept.remove(MatchedWords.normal(word)));
        return kept;
    }
}

package io.spsync.engine.state;

import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Works on the stored form of any record of {@link MatchedWords}, whichever setting it serves. */
public record WordRecords(StateStore store) {
    public static boolean isOne(StateRecord record) {
        return record.value().startsWith("{\"words\":");
    }

    /**
     * What stores one record's matches under another key, beside those that are there.
     *
     * @param translate gives what a word's matches stand for under the new key
     */
    public StateChange copy(StateRecord record, String key, UnaryOperator<List<String>> translate) {
        Map<String, List<String>> words =
                new TreeMap<>(store.read(record, StateFormat.MATCHED_WORDS).value());
        words.replaceAll((word, matches) -> translate.apply(matches));
        Stored<Map<String, List<String>>> present = store.one(key, StateFormat.MATCHED_WORDS, Map::of);
        return present.with(MatchedWords.merged(present.value(), words)).change();
    }
}

package io.spsync.engine.state;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.naming.Uuids;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the words of a replication's exclusions have matched, so that they still do after a rename. It is kept apart
 * from the lists' own state, since it must outlive a reset, and covers lists that are not copied. Safe for many threads.
 */
public final class MatchedWords {

    private static final int RELOADED_SINGLY = 16;

    /** Marks a title among a word's matches. No internal name or id has a colon. */
    private static final String TITLE = "title:";

    private final Destination destination;
    private final String prefix;
    private final Map<String, Map<String, List<String>>> unsaved = new TreeMap<>();
    private @Nullable Map<String, Stored<Map<String, List<String>>>> stored;

    MatchedWords(Destination destination, String kind, String replication) {
        this.destination = destination;
        this.prefix = kind + Uuids.of(replication) + "/";
    }

    /** The words of {@code exclude_columns}, with a record for each list. */
    public static MatchedWords ofColumns(Destination destination, String replication) {
        return new MatchedWords(destination, "excluded-columns/", replication);
    }

    /** The words of {@code exclude_lists}, with a record for each site. */
    public static MatchedWords ofLists(Destination destination, String replication) {
        return new MatchedWords(destination, "excluded-lists/", replication);
    }

    /** The words of {@code exclude_sites}, with a record for each site that they leave out. */
    public static MatchedWords ofSites(Destination destination, String replication) {
        return new MatchedWords(destination, "excluded-sites/", replication);
    }

    /** Names a site's record. The host is left out of it, since a tenant can be renamed. */
    public static String scope(String siteId) {
        return Uuids.of(siteId.substring(siteId.indexOf(',') + 1)).toString();
    }

    public static String scope(String siteId, String listId) {
        return scope(siteId + "/" + listId);
    }

    public static String normal(String word) {
        return word.toLowerCase(Locale.ROOT);
    }

    /** By each word in lower case. */
    public Map<String, List<String>> in(String scope) {
        Map<String, List<String>> words = withTitles(scope);
        words.replaceAll((word, matches) ->
                matches.stream().filter(match -> !match.startsWith(TITLE)).toList());
        return words;
    }

    /** Notes the title of something that the word has matched. Its successor may have nothing else in common with it. */
    public void addTitle(String scope, String word, String title) {
        add(scope, Map.of(word, List.of(digest(title))));
    }

    /** Tests a title: whether something that the word matched has had it. */
    public Predicate<String> titles(String scope, String word) {
        List<String> matches = withTitles(scope).getOrDefault(normal(word), List.of());
        return title -> !matches.isEmpty() && matches.contains(digest(title));
    }

    private static String digest(String title) {
        return TITLE + Uuids.of(normal(Texts.asSeen(title)));
    }

    private synchronized Map<String, List<String>> withTitles(String scope) {
        return merged(record(scope).value(), unsaved.getOrDefault(scope, Map.of()));
    }

    public synchronized boolean anywhere(String word) {
        return Stream.concat(records().values().stream().map(record -> record.value()), unsaved.values().stream())
                .anyMatch(words -> words.containsKey(normal(word)));
    }

    /** Nothing is stored before {@link #save}. */
    public synchronized void add(String scope, Map<String, List<String>> found) {
        if (!found.isEmpty()) {
            Map<String, List<String>> known = withTitles(scope);
            Map<String, List<String>> all = merged(known, found);
            if (!all.equals(known)) {
                unsaved.put(scope, all);
            }
        }
    }

    /** Must come before the rows that were planned by what was added. */
    public synchronized void save() {
        if (!unsaved.isEmpty()) {
            // Another shard may have stored some since they were read.
            StateStore.untilAccepted(() -> {
                reload(unsaved.keySet());
                Map<String, Map<String, List<String>>> wanted = new TreeMap<>();
                unsaved.keySet().forEach(scope -> wanted.put(scope, withTitles(scope)));
                store(wanted);
            });
            unsaved.clear();
        }
    }

    /** Forgets the words that have left the config, which could otherwise erase an unrelated column on their return. */
    public synchronized void keepOnly(String scope, List<String> words) {
        save();
        Map<String, List<String>> kept = withTitles(scope);
        kept.keySet().retainAll(words.stream().map(MatchedWords::normal).toList());
        store(Map.of(scope, kept));
    }

    private void store(Map<String, Map<String, List<String>>> wanted) {
        List<Stored<Map<String, List<String>>>> changed = new ArrayList<>();
        wanted.forEach((scope, words) -> {
            Stored<Map<String, List<String>>> before = record(scope);
            if (!words.equals(before.value())) {
                changed.add(before.with(words));
            }
        });
        if (!changed.isEmpty()) {
            Map<String, Stored<Map<String, List<String>>>> records = records();
            // If the commit fails, all are read again.
            stored = null;
            new StateStore(destination)
                    .commit(changed.stream().map(Stored::change).toList());
            changed.forEach(record -> records.put(record.key(), record.committed()));
            stored = records;
        }
    }

    /** A run of many lists saves a few records for each, and must not read them all each time. */
    private void reload(Set<String> scopes) {
        if (stored == null || scopes.size() > RELOADED_SINGLY) {
            stored = null;
            return;
        }
        for (String scope : scopes) {
            stored.put(
                    prefix + scope,
                    new StateStore(destination).one(prefix + scope, StateFormat.MATCHED_WORDS, Map::of));
        }
    }

    private Stored<Map<String, List<String>>> record(String scope) {
        return records()
                .getOrDefault(prefix + scope, Stored.absent(prefix + scope, Map.of(), StateFormat.MATCHED_WORDS));
    }

    private Map<String, Stored<Map<String, List<String>>>> records() {
        if (stored == null) {
            stored = new StateStore(destination).byKey(prefix, StateFormat.MATCHED_WORDS);
        }
        return stored;
    }

    public static Map<String, List<String>> merged(Map<String, List<String>> some, Map<String, List<String>> more) {
        Map<String, List<String>> all = new TreeMap<>(some);
        more.forEach((word, matches) -> {
            Set<String> union = new TreeSet<>(matches);
            union.addAll(all.getOrDefault(normal(word), List.of()));
            if (!union.isEmpty()) {
                all.put(normal(word), List.copyOf(union));
            }
        });
        return all;
    }

    /** Whether it is a record of matched words, whichever setting they serve. */
    public static boolean isOne(StateRecord record) {
        return record.value().startsWith("{\"words\":");
    }

    /** A replication's records of every setting. */
    public static List<StateRecord> all(Destination destination, String replication) {
        String digest = Uuids.of(replication).toString();
        return destination.state("").stream()
                .filter(record -> record.key().contains(digest) && isOne(record))
                .toList();
    }

    /**
     * What stores one record's matches under another key, beside those that are there.
     *
     * @param translate gives what a word's matches stand for under the new key
     */
    public static StateChange copy(
            StateStore store, StateRecord record, String key, UnaryOperator<List<String>> translate) {
        Map<String, List<String>> words =
                new TreeMap<>(store.read(record, StateFormat.MATCHED_WORDS).value());
        words.replaceAll((word, matches) -> translate.apply(matches));
        Stored<Map<String, List<String>>> present = store.one(key, StateFormat.MATCHED_WORDS, Map::of);
        return present.with(merged(present.value(), words)).change();
    }
}

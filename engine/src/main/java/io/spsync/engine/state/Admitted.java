package io.spsync.engine.state;

import static java.util.Objects.requireNonNullElse;

import io.spsync.core.destination.Destination;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The columns or lists that a hold lets through: those of the first run, and those copied since. They are kept apart from
 * the lists' own state, since they must outlive a reset. Nothing is read unless a hold asks. Safe for many threads.
 */
public final class Admitted {
    private static final String WORD = "admitted";
    private static final String HELD = "held";
    /** Makes a record exist even when the first run found nothing. */
    private static final String STARTED = "";

    private final MatchedWords records;
    private final Map<String, Gate> gates = new HashMap<>();

    /**
     * A scope as this run found it.
     *
     * @param open whether this is its first run, in which everything passes
     * @param recorded false if the hold has just been turned on
     */
    public record Gate(boolean open, boolean recorded, Set<String> keys) {
        public boolean admits(String key) {
            return open || keys.contains(key);
        }
    }

    private Admitted(MatchedWords records) {
        this.records = records;
    }

    /** With a record for each table. */
    public static Admitted columns(Destination destination, String replication) {
        return new Admitted(new MatchedWords(destination, "admitted-columns/", replication));
    }

    /** With a record for each single site, and for each entry of many. */
    public static Admitted lists(Destination destination, String replication) {
        return new Admitted(new MatchedWords(destination, "admitted-lists/", replication));
    }

    /** @param copied the keys that the copy has already; empty if it has nothing of this scope */
    public synchronized Gate gate(String scope, Supplier<Optional<Set<String>>> copied) {
        return gates.computeIfAbsent(scope, unused -> {
            List<String> stored = records.in(scope).get(WORD);
            Optional<Set<String>> inCopy = copied.get();
            Set<String> keys = new HashSet<>(requireNonNullElse(stored, List.of()));
            inCopy.ifPresent(keys::addAll);
            return new Gate(stored == null && inCopy.isEmpty(), stored != null, keys);
        });
    }

    /** Call {@link #gate} first. Nothing is stored before {@link #save}. */
    public void add(String scope, Stream<String> keys) {
        records.add(scope, Map.of(WORD, Stream.concat(Stream.of(STARTED), keys).toList()));
    }

    /** Nothing is stored before {@link #save}. */
    public void noteHeld(String scope, List<String> names) {
        if (!names.isEmpty()) {
            records.add(scope, Map.of(HELD, names));
        }
    }

    public Set<String> onceHeld(String scope) {
        return Set.copyOf(records.in(scope).getOrDefault(HELD, List.of()));
    }

    public synchronized boolean anyOpen() {
        return gates.values().stream().anyMatch(Gate::open);
    }

    /** Must come before the rows that were planned by what was added. */
    public void save() {
        records.save();
    }
}

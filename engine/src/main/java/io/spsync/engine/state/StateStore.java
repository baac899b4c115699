package io.spsync.engine.state;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.jr.ob.JSON;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Retry;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.engine.naming.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads the destination's state records as typed values. */
public record StateStore(Destination destination) {
    public static final int FORMAT_VERSION = 2;
    private static final int MAX_CONFLICTS = 50;

    /** The keys of the records that mark an unfinished command start with it too. */
    public static final String FORMAT_KEY = "format_version";

    /**
     * Refuses state from a newer release, and a half-migrated copy. Returns what marks the state with this release's format, if that is still
     * due. Format 2 only adds to format 1, and is marked because an older release would drop what it does not know.
     */
    public List<StateChange> checkFormat() {
        return check(destination.state(FORMAT_KEY));
    }

    /** The same, and refuses a replication in which an adoption has not finished. */
    public List<StateChange> checkFormat(String replication) {
        List<StateRecord> records = destination.state(FORMAT_KEY);
        List<StateChange> due = check(records);
        new AdoptionJournal(destination, replication).requireEmpty(records);
        return due;
    }

    private List<StateChange> check(List<StateRecord> records) {
        Stored<Integer> format = records.stream()
                .filter(record -> record.key().equals(FORMAT_KEY))
                .map(record -> read(record, Codec.INT))
                .findFirst()
                .orElse(Stored.absent(FORMAT_KEY, FORMAT_VERSION, Codec.INT));
        if (format.value() > FORMAT_VERSION) {
            throw new SyncException(
                    ErrorCode.STATE_FORMAT,
                    "The state in " + destination.location() + " has format " + format.value()
                            + ", and this SPSync knows formats up to " + FORMAT_VERSION + ". Nothing was changed.",
                    "Upgrade SPSync.");
        }
        if (records.stream().anyMatch(record -> record.key().equals(MigrationMarker.KEY))) {
            throw MigrationMarker.refusal(destination);
        }
        records.stream()
                .filter(record -> record.key().startsWith(NameChanges.PREFIX))
                .findFirst()
                .ifPresent(record -> {
                    throw NameChanges.underWay(
                            decode(record, StateFormat.NAME_CHANGES).table());
                });
        return format.exists() && format.value() == FORMAT_VERSION
                ? List.of()
                : List.of(format.with(FORMAT_VERSION).change());
    }

    public <T> Stored<T> one(String key, Codec<T> format, Supplier<T> ifAbsent) {
        return all(key, format).stream()
                .filter(stored -> stored.key().equals(key))
                .findFirst()
                .orElseGet(() -> Stored.absent(key, ifAbsent.get(), format));
    }

    public <T> List<Stored<T>> all(String keyPrefix, Codec<T> format) {
        return destination.state(keyPrefix).stream()
                .map(record -> read(record, format))
                .toList();
    }

    /** In the order of their keys. The map can be changed. */
    public <T> Map<String, Stored<T>> byKey(String keyPrefix, Codec<T> format) {
        Map<String, Stored<T>> records = new TreeMap<>();
        all(keyPrefix, format).forEach(record -> records.put(record.key(), record));
        return records;
    }

    public <T> Stored<T> read(StateRecord record, Codec<T> format) {
        return new Stored<>(record.key(), record.revision(), decode(record, format), format);
    }

    public Stored<ListState> list(ListKey key) {
        return one(key.state(), StateFormat.LIST, ListState::new);
    }

    public Stored<KnownPeople> people(ListKey key) {
        return one(key.people(), StateFormat.PEOPLE, KnownPeople::none);
    }

    public Stored<EmbeddingState> embeddings(ListKey key) {
        return one(key.embeddings(), StateFormat.EMBEDDINGS, EmbeddingState::new);
    }

    public List<Stored<Claim>> claims() {
        return all(Claim.PREFIX, StateFormat.CLAIM);
    }

    /** The schema of the combined table that the list is in. */
    public Stored<SharedSchema> shared(String owner, Mapping list) {
        return one(owner, StateFormat.SHARED, () -> SharedSchema.empty(list.table(), list.view()));
    }

    /** Commits the changes without any rows, unless there are none. */
    public void commit(List<StateChange> changes) {
        if (!changes.isEmpty()) {
            destination.commit(new Batch(List.of(), changes));
        }
    }

    /** The format comes first, so that no release which would ignore new kinds of record opens the copy. */
    public void commitWithFormat(List<StateChange> changes) {
        commit(Stream.concat(checkFormat().stream(), changes.stream()).toList());
    }

    public List<ListState> lists(String replication) {
        return all(ListKey.prefixOfAll(replication), StateFormat.LIST).stream()
                .map(Stored::value)
                .sorted(Comparator.comparing(state -> state.mapping().table()))
                .toList();
    }

    /** The lists of every replication. */
    public Map<ListKey, ListState> everyList() {
        Map<ListKey, ListState> lists = new LinkedHashMap<>();
        all(ListKey.LIST, StateFormat.LIST)
                .forEach(list -> lists.put(new ListKey(list.key().substring(ListKey.LIST.length())), list.value()));
        return lists;
    }

    /** Whether any list, of any replication, has issues in this creation of their table. */
    public boolean expectsIssues(long generation) {
        return destination.state(ListKey.LIST).stream()
                .map(record -> decode(record, StateFormat.LIST).contents())
                .anyMatch(contents -> contents.hasIssues() && contents.issuesGeneration() == generation);
    }

    /** Repeats a change that another process got ahead of. Shards make the same changes, so that is usual and needs no pause. */
    public static void untilAccepted(Runnable attempt) {
        Retry.onFailure(
                SyncException.class,
                () -> {
                    attempt.run();
                    return true;
                },
                (failure, attempts) -> attempts < MAX_CONFLICTS && failure.code() == ErrorCode.STATE_CONFLICT);
    }

    static String encode(Object value) {
        try {
            // SharePoint's titles reach the state, and no store takes a lone surrogate.
            return Texts.clean(JSON.std.asString(value));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private <T> T decode(StateRecord record, Codec<T> format) {
        try {
            return format.read.apply(requireNonNull(JSON.std.anyFrom(record.value())));
        } catch (IOException | RuntimeException damaged) {
            throw new SyncException(
                    ErrorCode.STATE_FORMAT,
                    "The record '" + record.key() + "' of " + StateRecord.TABLE + " in " + destination.location()
                            + " is damaged.",
                    "Restore that table from a backup, or delete the record to have its list read afresh.");
        }
    }
}

package io.spsync.engine.adopt;

import io.spsync.core.ErrorCode;
import io.spsync.core.Remedies;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.engine.Event;
import io.spsync.engine.NameAdoption;
import io.spsync.engine.Shard;
import io.spsync.engine.catalog.UncopiedLists;
import io.spsync.engine.events.EventLog;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.rows.Batcher;
import io.spsync.engine.state.AdoptionJournal;
import io.spsync.engine.state.Claim;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Membership;
import io.spsync.engine.state.SourceIds;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import io.spsync.engine.state.WordRecords;
import io.spsync.engine.sync.Retries;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a replication all that it has copied under a former name. No list's rows change. Records are found by the digest
 * of the name in their keys, so a new kind of record needs no code here. Safe to repeat if it was stopped.
 */
public final class Renaming {
    private static final int RECORDS_A_COMMIT = 100;

    private final Destination destination;
    private final String name;
    private final Timekeeper time;
    private final StateStore store;

    public Renaming(Destination destination, String name, Timekeeper time) {
        this.destination = destination;
        this.name = name;
        this.time = time;
        this.store = new StateStore(destination);
    }

    /**
     * Empty if the replication has its own lists and no other is named, or if the destination has no other.
     *
     * @param origin where the config came from. Only a name that the same config ran under is taken unasked.
     */
    public Optional<NameAdoption> plan(@Nullable String named, @Nullable String origin) {
        store.checkFormat();
        Stored<AdoptionJournal.NewName> begun = new AdoptionJournal(destination, name).renaming();
        if (begun.exists() && begun.value().to().equals(name)) {
            return Optional.of(adoptionOf(begun.value().from()));
        }
        List<String> others = store.all(Claim.PREFIX, StateFormat.CLAIM).stream()
                .map(Stored::value)
                .filter(claim ->
                        !claim.owner().isEmpty() && !claim.replication().equals(name))
                .map(Claim::replication)
                .distinct()
                .sorted()
                .toList();
        if (named != null && !others.contains(named)) {
            throw SyncException.config(
                    destination.location() + " holds no other replication named '" + named + "'.",
                    others.isEmpty() ? "Check the config's destination." : "It holds " + quoted(others) + ".");
        } else if (named == null && (others.isEmpty() || !store.lists(name).isEmpty())) {
            return Optional.empty();
        }
        String former = named != null ? named : ofSameConfig(others, origin);
        store.checkFormat(former);
        store.checkFormat(name);
        requireApart(former);
        return Optional.of(adoptionOf(former));
    }

    public void run(String former) {
        AdoptionJournal own = new AdoptionJournal(destination, name);
        AdoptionJournal other = new AdoptionJournal(destination, former);
        Stored<AdoptionJournal.NewName> begun = own.renaming();
        if (!begun.exists()) {
            plan(former, null);
            requireIdle(former);
            begun = begun.with(
                    new AdoptionJournal.NewName(former, name, UUID.randomUUID().toString()));
            destination.commit(new Batch(
                    List.of(),
                    Stream.concat(store.checkFormat().stream(), Stream.of(begun.change()))
                            .toList()));
        } else if (!begun.value().from().equals(former)) {
            store.checkFormat(name);
        }
        AdoptionJournal.NewName renaming = begun.value();
        Retries.run(time, () -> {
            other.renaming().with(renaming).save(destination);
            // A run that began before the journal was written may have taken a list since.
            requireIdle(former);
            SourceIds.handOver(
                    destination,
                    store.lists(former).stream()
                            .collect(Collectors.toMap(
                                    list -> ListKey.of(former, list), list -> ListKey.of(name, list))));
            moveRecords(former);
            new RenamedRows(destination, former, name).rewrite();
            EventLog events = new EventLog(destination, name, time, null);
            events.write(events.event(Event.Kind.ADOPT, "The replication took over the copy of '" + former + "'.")
                    .withId(UUID.fromString(renaming.eventId())));
            destination.commit(new Batch(
                    List.of(),
                    Stream.of(other.renaming(), own.renaming())
                            .filter(Stored::exists)
                            .map(Stored::removal)
                            .toList()));
        });
    }

    private String ofSameConfig(List<String> others, @Nullable String origin) {
        List<String> same = others.stream()
                .filter(other -> store.lists(other).stream()
                        .anyMatch(list -> list.settings().configOrigin().equals(origin)))
                .toList();
        if (same.size() != 1) {
            throw new SyncException(
                    ErrorCode.NAME_TAKEN,
                    destination.location() + " holds the copy of " + quoted(others)
                            + ", which another config may still be writing. Nothing was changed.",
                    "If '" + name + "' replaces it, stop its runs and name it with --from.");
        }
        return same.get(0);
    }

    private void requireApart(String former) {
        Set<String> taken =
                store.lists(name).stream().flatMap(list -> places(name, list)).collect(Collectors.toSet());
        for (ListState list : store.lists(former)) {
            if (places(former, list).anyMatch(taken::contains)) {
                throw new SyncException(
                        ErrorCode.NAME_TAKEN,
                        "Both '" + former + "' and '" + name + "' have copied the list of "
                                + list.listName().label() + ".",
                        "Remove the copy that you do not need with `spsync reset` under its own name, and adopt again. "
                                + Remedies.RESET_LOSES);
            }
        }
    }

    /** What identifies a list and its combined table within a replication. */
    private static Stream<String> places(String replication, ListState list) {
        return Stream.concat(
                        Stream.of(ListKey.of(replication, list).path()),
                        Stream.ofNullable(list.mapping().membership()).map(Membership::owner))
                .map(key -> key.replace(Uuids.of(replication).toString(), ""));
    }

    private void requireIdle(String former) {
        store.lists(former)
                .forEach(list -> ListKey.of(former, list)
                        .lock(destination, list.listName().label() + " under the name '" + former + "'")
                        .close());
    }

    /** Where a failed run under the new name has left a record, the former name's replaces it. Matched words are merged. */
    private void moveRecords(String former) {
        String from = Uuids.of(former).toString();
        String to = Uuids.of(name).toString();
        Map<String, StateRecord> records = new TreeMap<>();
        destination.state("").forEach(record -> records.put(record.key(), record));
        Batcher<List<StateChange>> commits = new Batcher<>(
                RECORDS_A_COMMIT,
                some -> destination.commit(
                        new Batch(List.of(), some.stream().flatMap(List::stream).toList())));
        for (StateRecord record : records.values()) {
            String key = record.key().replace(from, to);
            if (record.key().startsWith(Claim.PREFIX)) {
                Stored<Claim> stored = store.read(record, StateFormat.CLAIM);
                Claim claim = stored.value();
                if (!claim.owner().isEmpty() && claim.replication().equals(former)) {
                    commits.accept(List.of(stored.with(new Claim(
                                    claim.name(),
                                    claim.owner().replace(from, to),
                                    name,
                                    claim.title(),
                                    claim.siteUrl(),
                                    claim.view()))
                            .change()));
                }
            } else if (!key.equals(record.key()) && !key.startsWith(StateStore.FORMAT_KEY)) {
                StateRecord present = records.get(key);
                StateChange copy = present != null && WordRecords.isOne(record)
                        ? new WordRecords(store).copy(record, key, matches -> matches)
                        : new StateChange(
                                key,
                                present == null ? StateChange.ABSENT : present.revision(),
                                record.value().replace(from, to));
                commits.accept(List.of(copy, new StateChange(record.key(), record.revision(), null)));
            }
        }
        commits.flush();
        // The failures of the new name's runs were that the tables were taken.
        new UncopiedLists(destination, name).keep(Shard.WHOLE, List.of());
    }

    private NameAdoption adoptionOf(String former) {
        return new NameAdoption(
                former,
                store.lists(former).stream()
                        .map(list -> list.mapping().table())
                        .distinct()
                        .toList());
    }

    private static String quoted(List<String> names) {
        return names.stream().map(each -> "'" + each + "'").collect(Collectors.joining(" and "));
    }
}

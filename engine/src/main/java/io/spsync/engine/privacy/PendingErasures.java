package io.spsync.engine.privacy;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.source.Person;
import io.spsync.engine.Event;
import io.spsync.engine.events.EventLog;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.people.ErasedPeople;
import io.spsync.engine.people.Mention;
import io.spsync.engine.people.UsersTable;
import io.spsync.engine.repair.FileScrubber;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.ErasureRecord;
import io.spsync.engine.state.KnownPeople;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.ItemFeature;
import io.spsync.engine.sync.Retries;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings a destination into line with its {@link ErasureRecord}. The record is saved first, and each list is then visited
 * under its lock. A list's run reads the record under that lock before it stores anyone, so whatever it wrote without
 * knowing of an erasure is there to be found, and nothing is written afterwards.
 */
public final class PendingErasures {
    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final Destination destination;
    private final StateStore store;
    private final List<ItemFeature> features;
    private final EventLog log;
    private final @Nullable Masker masker;
    private final Timekeeper time;
    private boolean anyErased = true;

    /** @param masker see {@link #maskerOf} */
    public PendingErasures(
            Destination destination,
            List<ItemFeature> features,
            EventLog log,
            @Nullable Masker masker,
            Timekeeper time) {
        this.log = log;
        this.masker = masker;
        this.destination = destination;
        this.store = new StateStore(destination);
        this.features = features;
        this.time = time;
    }

    /** The masker, if any of a replication's lists has pseudonyms of people. Otherwise no key is needed. */
    public static @Nullable Masker maskerOf(List<ListState> lists, Masker masker) {
        return lists.stream().anyMatch(PersonCells::hasPseudonyms) ? masker : null;
    }

    /**
     * For a run, before its lists and after them. It learns erased people's new accounts and logins from the user lists,
     * and finishes what is pending. Returns a warning if it could not, in which case the next run tries again.
     */
    public Optional<String> follow(Supplier<List<Mention>> userLists) {
        if (!anyErased || Thread.currentThread().isInterrupted()) {
            return Optional.empty();
        }
        try {
            Retries.run(time, () -> {
                List<StateRecord> records = destination.state(ErasureRecord.PREFIX);
                anyErased = !records.isEmpty();
                if (anyErased && (learn(userLists.get()).value().pending() || records.size() > 1)) {
                    finish(Duration.ZERO);
                }
            });
            return Optional.empty();
        } catch (SyncException failure) {
            return Optional.of(
                    "The erasure of a person is not finished, and the next run goes on with it. " + failure.problem());
        }
    }

    /** @param patience how long to wait for a list that a run is writing */
    void finish(Duration patience) {
        List<StateRecord> met = destination.state(ErasureRecord.MET);
        Duration waited = Duration.ZERO;
        while (true) {
            PeopleInCopy people = PeopleInCopy.read(destination);
            Stored<ErasureRecord> record = learn(people.mentions());
            ErasedPeople erased = new ErasedPeople(record.value(), masker);
            Map<UUID, Long> revisions = new HashMap<>();
            List<PeopleInCopy.OfList> due = people.lists().stream()
                    .filter(list -> list.state().erasures()
                            < revisions.computeIfAbsent(Mention.collectionOf(list.state()), erased::revisionFor))
                    .toList();
            List<Person> users = people.usersAmong(erased);
            if (due.isEmpty()) {
                clearShared(record, people, users, met);
                return;
            }
            List<PeopleInCopy.OfList> busy = new ArrayList<>();
            due.forEach(list -> destination
                    .tryLock(list.key().state())
                    .ifPresentOrElse(lock -> anonymize(lock, list, erased, users), () -> busy.add(list)));
            if (!busy.isEmpty()) {
                if (waited.compareTo(patience) >= 0) {
                    throw new SyncException(
                            ErrorCode.LOCKED,
                            "Another run is writing "
                                    + busy.get(0).state().listName().label() + ", which may still hold the person.",
                            "The erasure is recorded. The next run finishes it, and so does `spsync erase` once that run has ended.");
                }
                time.sleep(PAUSE);
                waited = waited.plus(PAUSE);
            }
        }
    }

    private Stored<ErasureRecord> learn(List<Mention> mentions) {
        Stored<ErasureRecord> record = ErasureRecord.read(store);
        int hashes = record.value().hashes().size();
        if (!new ErasedPeople(record.value(), masker).learn(mentions)) {
            return record;
        }
        record.value().begin(record.value().hashes().size() > hashes);
        return record.save(destination);
    }

    private void anonymize(Destination.Lock lock, PeopleInCopy.OfList seen, ErasedPeople erased, List<Person> users) {
        try (lock) {
            StoredList list = new StoredList(destination, seen.key());
            Stored<KnownPeople> known = store.one(seen.key().people(), StateFormat.PEOPLE, KnownPeople::none);
            // People that a run has added since may teach the record more, so the list then waits for the next round.
            if (!list.state().isNew() && known.revision() == seen.known().revision()) {
                new ListAnonymizer(
                                list, known, erased, users, features, time.now().truncatedTo(ChronoUnit.MILLIS))
                        .run();
            }
        }
    }

    private void clearShared(
            Stored<ErasureRecord> record, PeopleInCopy people, List<Person> users, List<StateRecord> met) {
        ErasedPeople erased = new ErasedPeople(record.value(), masker);
        UsersTable.delete(destination, erased::hasLogin);
        OwnLogs.conceal(destination, erased);
        List<ListKey> withRemnants = people.lists().stream()
                .filter(list -> list.state().mayHaveRemnants())
                .map(PeopleInCopy.OfList::key)
                .toList();
        if (record.value().remnants() || !users.isEmpty() || !withRemnants.isEmpty()) {
            if (OwnTables.isWhole(destination, OwnTables.USERS)) {
                destination.finish(List.of(OwnTables.USERS));
            }
            new FileScrubber(destination)
                    .clear(
                            withRemnants,
                            OwnLogs.tables(destination).map(Table::name).toList());
        }
        record.value().end();
        List<Event> events = record.value().events().all();
        record.value().events().remove(events);
        destination.commit(new Batch(
                log.writes(events),
                Stream.concat(
                                met.stream().map(note -> new StateChange(note.key(), note.revision(), null)),
                                Stream.of(record.change()))
                        .toList()));
    }
}

package io.spsync.engine.privacy;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.source.Person;
import io.spsync.engine.Event;
import io.spsync.engine.mask.Masker;
import io.spsync.engine.people.ErasedPeople;
import io.spsync.engine.people.Mention;
import io.spsync.engine.people.UsersTable;
import io.spsync.engine.repair.FileScrubber;
import io.spsync.engine.repair.PersonCells;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.ErasureRecord;
import io.spsync.engine.state.KnownPeople;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.CopyContext;
import io.spsync.engine.sync.ItemFeature;
import io.spsync.engine.sync.StoredList;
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

    private final CopyContext copy;
    private final List<ItemFeature> features;
    private final @Nullable Masker masker;
    private boolean anyErased = true;

    /** @param masker see {@link #maskerOf} */
    public PendingErasures(CopyContext copy, List<ItemFeature> features, @Nullable Masker masker) {
        this.copy = copy;
        this.features = features;
        this.masker = masker;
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
        if (!anyErased) {
            return Optional.empty();
        }
        return copy.tryOrWarn("The erasure of a person is not finished, and the next run goes on with it.", () -> {
            List<StateRecord> records = copy.destination().state(ErasureRecord.PREFIX);
            anyErased = !records.isEmpty();
            if (anyErased && (learn(userLists.get()).value().pending() || records.size() > 1)) {
                finish(Duration.ZERO);
            }
        });
    }

    /** @param patience how long to wait for a list that a run is writing */
    void finish(Duration patience) {
        List<StateRecord> met = copy.destination().state(ErasureRecord.MET);
        Duration waited = Duration.ZERO;
        while (true) {
            PeopleInCopy people = PeopleInCopy.read(copy.destination());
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
            for (PeopleInCopy.OfList seen : due) {
                if (!copy.ifUnlocked(seen.key(), list -> anonymize(list, seen, erased, users))) {
                    busy.add(seen);
                }
            }
            if (!busy.isEmpty()) {
                if (waited.compareTo(patience) >= 0) {
                    throw new SyncException(
                            ErrorCode.LOCKED,
                            "Another run is writing "
                                    + busy.get(0).state().listName().label() + ", which may still hold the person.",
                            "The erasure is recorded. The next run finishes it, and so does `spsync erase` once that run has ended.");
                }
                copy.time().sleep(PAUSE);
                waited = waited.plus(PAUSE);
            }
        }
    }

    private Stored<ErasureRecord> learn(List<Mention> mentions) {
        Stored<ErasureRecord> record = ErasureRecord.read(copy.store());
        int hashes = record.value().hashes().size();
        if (!new ErasedPeople(record.value(), masker).learn(mentions)) {
            return record;
        }
        record.value().begin(record.value().hashes().size() > hashes);
        return record.save(copy.destination());
    }

    private void anonymize(StoredList list, PeopleInCopy.OfList seen, ErasedPeople erased, List<Person> users) {
        Stored<KnownPeople> known = copy.store().people(seen.key());
        // People that a run has added since may teach the record more, so the list then waits for the next round.
        if (!list.state().isNew() && known.revision() == seen.known().revision()) {
            new ListAnonymizer(
                            list,
                            known,
                            erased,
                            users,
                            features,
                            copy.time().now().truncatedTo(ChronoUnit.MILLIS))
                    .run();
        }
    }

    private void clearShared(
            Stored<ErasureRecord> record, PeopleInCopy people, List<Person> users, List<StateRecord> met) {
        ErasedPeople erased = new ErasedPeople(record.value(), masker);
        UsersTable.delete(copy.destination(), erased::hasLogin);
        OwnLogs.conceal(copy.destination(), erased);
        List<ListKey> withRemnants = people.lists().stream()
                .filter(list -> list.state().mayHaveRemnants())
                .map(PeopleInCopy.OfList::key)
                .toList();
        if (record.value().remnants() || !users.isEmpty() || !withRemnants.isEmpty()) {
            if (OwnTables.isWhole(copy.destination(), OwnTables.USERS)) {
                copy.destination().finish(List.of(OwnTables.USERS));
            }
            new FileScrubber(copy.destination())
                    .clear(
                            withRemnants,
                            OwnLogs.tables(copy.destination()).map(Table::name).toList());
        }
        record.value().end();
        List<Event> events = record.value().events().all();
        record.value().events().remove(events);
        copy.destination()
                .commit(new Batch(
                        copy.events().writes(events),
                        Stream.concat(met.stream().map(StateRecord::removal), Stream.of(record.change()))
                                .toList()));
    }
}

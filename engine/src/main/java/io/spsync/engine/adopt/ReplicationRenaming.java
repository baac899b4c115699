package io.spsync.engine.adopt;

import io.spsync.core.ErrorCode;
import io.spsync.core.Remedies;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.engine.Event;
import io.spsync.engine.NameAdoption;
import io.spsync.engine.Shard;
import io.spsync.engine.catalog.UncopiedLists;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.state.AdoptionJournal;
import io.spsync.engine.state.Claim;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.Membership;
import io.spsync.engine.state.SourceIds;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.CopyContext;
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
public record ReplicationRenaming(CopyContext copy) {
    private static final int RECORDS_A_COMMIT = 100;

    /**
     * Empty if the replication has its own lists and no other is named, or if the destination has no other.
     *
     * @param origin where the config came from. Only a name that the same config ran under is taken unasked.
     */
    public Optional<NameAdoption> plan(@Nullable String named, @Nullable String origin) {
        copy.store().checkFormat();
        Stored<AdoptionJournal.NewName> begun = new AdoptionJournal(copy.destination(), copy.replication()).renaming();
        if (begun.exists() && begun.value().to().equals(copy.replication())) {
            return Optional.of(adoptionOf(begun.value().from()));
        }
        List<String> others = copy.store().claims().stream()
                .map(Stored::value)
                .filter(claim ->
                        !claim.owner().isEmpty() && !claim.replication().equals(copy.replication()))
                .map(Claim::replication)
                .distinct()
                .sorted()
                .toList();
        if (named != null && !others.contains(named)) {
            throw SyncException.config(
                    copy.destination().location() + " holds no other replication named '" + named + "'.",
                    others.isEmpty() ? "Check the config's destination." : "It holds " + quoted(others) + ".");
        } else if (named == null && (others.isEmpty() || !copy.lists().isEmpty())) {
            return Optional.empty();
        }
        String former = named != null ? named : ofSameConfig(others, origin);
        copy.store().checkFormat(former);
        copy.store().checkFormat(copy.replication());
        requireApart(former);
        return Optional.of(adoptionOf(former));
    }

    public void run(String former) {
        AdoptionJournal own = new AdoptionJournal(copy.destination(), copy.replication());
        AdoptionJournal other = new AdoptionJournal(copy.destination(), former);
        Stored<AdoptionJournal.NewName> begun = own.renaming();
        if (!begun.exists()) {
            plan(former, null);
            requireIdle(former);
            begun = begun.with(new AdoptionJournal.NewName(
                    former, copy.replication(), UUID.randomUUID().toString()));
            copy.store().commitWithFormat(List.of(begun.change()));
        } else if (!begun.value().from().equals(former)) {
            copy.store().checkFormat(copy.replication());
        }
        AdoptionJournal.NewName renaming = begun.value();
        Retries.run(copy.time(), () -> {
            other.renaming().with(renaming).save(copy.destination());
            // A run that began before the journal was written may have taken a list since.
            requireIdle(former);
            SourceIds.handOver(
                    copy.destination(),
                    copy.store().lists(former).stream()
                            .collect(Collectors.toMap(
                                    list -> ListKey.of(former, list), list -> ListKey.of(copy.replication(), list))));
            moveRecords(former);
            new RenamedRows(copy.destination(), former, copy.replication()).rewrite();

            copy.events()
                    .write(copy.events()
                            .event(Event.Kind.ADOPT, "The replication took over the copy of '" + former + "'.")
                            .withId(UUID.fromString(renaming.eventId())));
            copy.store()
                    .commit(Stream.of(other.renaming(), own.renaming())
                            .filter(Stored::exists)
                            .map(Stored::removal)
                            .toList());
        });
    }

    private String ofSameConfig(List<String> others, @Nullable String origin) {
        List<String> same = others.stream()
                .filter(other -> copy.store().lists(other).stream()
                        .anyMatch(list -> list.settings().configOrigin().equals(origin)))
                .toList();
        if (same.size() != 1) {
            throw new SyncException(
                    ErrorCode.NAME_TAKEN,
                    copy.destination().location() + " holds the copy of " + quoted(others)
                            + ", which another config may still be writing. Nothing was changed.",
                    "If '" + copy.replication() + "' replaces it, stop its runs and name it with --from.");
        }
        return same.get(0);
    }

    private void requireApart(String former) {
        Set<String> taken = copy.store().lists(copy.replication()).stream()
                .flatMap(list -> places(copy.replication(), list))
                .collect(Collectors.toSet());
        for (ListState list : copy.store().lists(former)) {
            if (places(former, list).anyMatch(taken::contains)) {
                throw new SyncException(
                        ErrorCode.NAME_TAKEN,
                        "Both '" + former + "' and '" + copy.replication() + "' have copied the list of "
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
        copy.store()
                .lists(former)
                .forEach(list -> ListKey.of(former, list)
                        .lock(copy.destination(), list.listName().label() + " under the name '" + former + "'")
                        .close());
    }

    /** Where a failed run under the new name has left a record, the former name's replaces it. Matched words are merged. */
    private void moveRecords(String former) {
        String from = Uuids.of(former).toString();
        String to = Uuids.of(copy.replication()).toString();
        Map<String, StateRecord> records = new TreeMap<>();
        copy.destination().state("").forEach(record -> records.put(record.key(), record));
        Batcher<List<StateChange>> commits = new Batcher<>(
                RECORDS_A_COMMIT,
                some -> copy.store().commit(some.stream().flatMap(List::stream).toList()));
        for (StateRecord record : records.values()) {
            String key = record.key().replace(from, to);
            if (record.key().startsWith(Claim.PREFIX)) {
                Stored<Claim> stored = copy.store().read(record, StateFormat.CLAIM);
                Claim claim = stored.value();
                if (!claim.owner().isEmpty() && claim.replication().equals(former)) {
                    commits.accept(List.of(stored.with(new Claim(
                                    claim.name(),
                                    claim.owner().replace(from, to),
                                    copy.replication(),
                                    claim.title(),
                                    claim.siteUrl(),
                                    claim.view()))
                            .change()));
                }
            } else if (!key.equals(record.key()) && !key.startsWith(StateStore.FORMAT_KEY)) {
                StateRecord present = records.get(key);
                StateChange moved = present != null && MatchedWords.isOne(record)
                        ? MatchedWords.copy(copy.store(), record, key, matches -> matches)
                        : new StateChange(
                                key,
                                present == null ? StateChange.ABSENT : present.revision(),
                                record.value().replace(from, to));
                commits.accept(List.of(moved, record.removal()));
            }
        }
        commits.flush();
        // The failures of the new name's runs were that the tables were taken.
        new UncopiedLists(copy.destination(), copy.replication()).keep(Shard.WHOLE, List.of());
    }

    private NameAdoption adoptionOf(String former) {
        return new NameAdoption(
                former,
                copy.store().lists(former).stream()
                        .map(list -> list.mapping().table())
                        .distinct()
                        .toList());
    }

    private static String quoted(List<String> names) {
        return names.stream().map(each -> "'" + each + "'").collect(Collectors.joining(" and "));
    }
}

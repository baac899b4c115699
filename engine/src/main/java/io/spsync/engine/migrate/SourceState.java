package io.spsync.engine.migrate;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateRecord;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.people.UnusedPeople;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.Claim;
import io.spsync.engine.state.Codec;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A destination's state at one moment, split into what goes with one replication and what is another's. A record goes
 * with it unless it is known to be another's, so a new kind of record needs no code here.
 */
final class SourceState {
    private static final Pattern SCOPED_KEY = Pattern.compile("([^/]+)/([0-9a-f-]{36})(/.*)?");

    private final StateStore store;
    private final List<StateRecord> own = new ArrayList<>();
    private final List<StateRecord> foreign = new ArrayList<>();

    /** The digests of the other replications' names, as keys have them. */
    private final Set<String> others = new HashSet<>();

    SourceState(Destination source, String replication) {
        this.store = new StateStore(source);
        store.checkFormat(replication);
        List<StateRecord> records = source.state("").stream()
                .filter(record -> !record.key().startsWith(StateStore.FORMAT_KEY))
                .sorted(Comparator.comparing(StateRecord::key))
                .toList();
        findOthers(records, Uuids.of(replication).toString());
        records.forEach(record -> (isForeign(record, replication) ? foreign : own).add(record));
    }

    List<StateRecord> records() {
        return own;
    }

    List<ListState> lists() {
        return values(own, ListKey.LIST, StateFormat.LIST);
    }

    List<Claim> claims() {
        return values(own, Claim.PREFIX, StateFormat.CLAIM);
    }

    List<Claim> foreignClaims() {
        return values(foreign, Claim.PREFIX, StateFormat.CLAIM);
    }

    boolean isOther(String replication) {
        return !others.isEmpty() && others.contains(Uuids.of(replication).toString());
    }

    /** The ids in {@code sp_users} that only other replications' lists point at. */
    Set<UUID> foreignPeople() {
        Set<UUID> people = people(foreign);
        if (!people.isEmpty()) {
            people.removeAll(people(own));
        }
        return people;
    }

    /** Which creation of the issues table is the present one. */
    long issuesGeneration() {
        return own.stream()
                .filter(record -> record.key().equals(Claim.key(OwnTables.ISSUES.name())))
                .mapToLong(StateRecord::revision)
                .sum();
    }

    /** One that has never copied a list shows only in the kinds of record that are kept for each replication. */
    private void findOthers(List<StateRecord> records, String digest) {
        List<Matcher> scoped = records.stream()
                .map(record -> SCOPED_KEY.matcher(record.key()))
                .filter(Matcher::matches)
                .toList();
        Set<String> kinds = scoped.stream()
                .filter(key -> key.group(2).equals(digest))
                .map(key -> key.group(1))
                .collect(Collectors.toSet());
        scoped.stream()
                .filter(key -> kinds.contains(key.group(1)) && !key.group(2).equals(digest))
                .forEach(key -> others.add(key.group(2)));
    }

    private boolean isForeign(StateRecord record, String replication) {
        if (record.key().startsWith(Claim.PREFIX)) {
            Claim claim = store.read(record, StateFormat.CLAIM).value();
            return !claim.owner().isEmpty() && !claim.replication().equals(replication);
        }
        return others.stream().anyMatch(record.key()::contains);
    }

    private Set<UUID> people(List<StateRecord> records) {
        return values(records, ListKey.PEOPLE, StateFormat.PEOPLE).stream()
                .flatMap(UnusedPeople::idsIn)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private <T> List<T> values(List<StateRecord> records, String prefix, Codec<T> format) {
        return records.stream()
                .filter(record -> record.key().startsWith(prefix))
                .map(record -> store.read(record, format).value())
                .toList();
    }
}

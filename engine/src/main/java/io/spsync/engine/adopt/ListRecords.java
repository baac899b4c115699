package io.spsync.engine.adopt;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.state.Claim;
import io.spsync.engine.state.KnownPeople;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.Membership;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import io.spsync.engine.state.Succession;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Moves the state records of replaced lists to their successors. It goes by their keys, so it need not know each kind. */
final class ListRecords {
    private static final Pattern ID = Pattern.compile("[0-9a-f]{8}-[0-9a-f-]{27}");

    private final Destination destination;
    private final String replication;
    private final StateStore store;

    /** The replication's records, under each id in their keys. */
    private final Map<String, List<StateRecord>> byId = new HashMap<>();

    private final Map<String, List<Stored<Claim>>> claims;

    ListRecords(Destination destination, String replication) {
        this.destination = destination;
        this.replication = replication;
        this.store = new StateStore(destination);
        String digest = Uuids.of(replication).toString();
        for (StateRecord record : destination.state("")) {
            if (record.key().contains(digest) && !record.key().startsWith(StateStore.FORMAT_KEY)) {
                ID.matcher(record.key())
                        .results()
                        .forEach(id -> byId.computeIfAbsent(id.group(), unused -> new ArrayList<>())
                                .add(record));
            }
        }
        this.claims = store.claims().stream()
                .collect(Collectors.groupingBy(claim -> claim.value().owner()));
    }

    /**
     * The old list's own record goes last, so that a commit which is cut short is repeated.
     *
     * @param list under the old key, with the new list's state
     */
    List<StateChange> move(Stored<ListState> list, Succession step) {
        ListKey from = ListKey.of(replication, step.from());
        ListKey to = ListKey.of(replication, step.to());
        List<StateChange> changes = new ArrayList<>(words(step));
        List<StateChange> removals = new ArrayList<>();
        for (StateRecord record : recordsWith(from.path().substring(from.path().indexOf('/') + 1))) {
            if (record.key().contains(from.path()) && !record.key().equals(from.state())) {
                if (!record.key().startsWith(from.folders())) {
                    changes.add(put(record.key().replace(from.path(), to.path()), valueAfter(record, step)));
                }
                removals.add(record.removal());
            }
        }
        for (Stored<Claim> stored : claims.getOrDefault(from.path(), List.of())) {
            Claim claim = stored.value();
            changes.add(stored.with(new Claim(
                            claim.name(),
                            to.path(),
                            replication,
                            step.to().title(),
                            step.to().siteUrl(),
                            claim.view()))
                    .change());
        }
        Membership membership = list.value().mapping().membership();
        if (membership != null) {
            destination.state(membership.owner()).stream()
                    .filter(shared -> shared.value().contains(from.path()))
                    .forEach(shared -> changes.add(new StateChange(
                            shared.key(), shared.revision(), shared.value().replace(from.path(), to.path()))));
        }
        changes.add(put(to.state(), requireNonNull(list.change().value())));
        changes.addAll(removals);
        changes.add(list.removal());
        return changes;
    }

    /** What the config's words have matched is copied and not moved, since lookups may still show the old list. */
    private List<StateChange> words(Succession step) {
        String from = step.from().scope();
        String to = step.to().scope();
        return recordsWith(from).stream()
                .filter(MatchedWords::isOne)
                .map(record -> MatchedWords.copy(store, record, record.key().replace(from, to), step::withSuccessors))
                .toList();
    }

    private String valueAfter(StateRecord record, Succession step) {
        if (record.key().startsWith(ListKey.PEOPLE) && step.changesCollection()) {
            // People are numbered in each site collection, so the old numbers mean others in the new one.
            Stored<KnownPeople> known = store.read(record, StateFormat.PEOPLE);
            KnownPeople people = KnownPeople.none();
            Stream.concat(known.value().former().values().stream(), known.value().people().values().stream())
                    .forEach(person -> people.former().put(person.login(), person));
            return requireNonNull(known.with(people).change().value());
        }
        return record.value();
    }

    private StateChange put(String key, String value) {
        long revision = destination.state(key).stream()
                .filter(record -> record.key().equals(key))
                .mapToLong(StateRecord::revision)
                .findFirst()
                .orElse(StateChange.ABSENT);
        return new StateChange(key, revision, value);
    }

    private List<StateRecord> recordsWith(String id) {
        return byId.getOrDefault(id, List.of());
    }
}

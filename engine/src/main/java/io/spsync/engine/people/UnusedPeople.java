package io.spsync.engine.people;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Write;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.KnownPeople;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Removes the people whom only erased values pointed at: first from a list's state, then from {@code sp_users}. The
 * second step is owed in a record of its own, since it must wait until no other list of the run is writing.
 */
public final class UnusedPeople {
    private static final String PREFIX = "unused-people/";

    private UnusedPeople() {}

    /** The changes that leave in a list's state only the people with these ids. */
    public static List<StateChange> keepOnly(StateStore store, ListKey list, Set<UUID> used) {
        Stored<KnownPeople> known = store.people(list);
        Stored<List<UUID>> owed = store.one(PREFIX + list.path(), StateFormat.UNUSED_PEOPLE, List::of);
        Set<UUID> unused =
                idsIn(known.value()).filter(id -> !used.contains(id)).collect(Collectors.toCollection(TreeSet::new));
        if (unused.isEmpty()) {
            return List.of();
        }
        known.value().people().values().removeIf(person -> unused.contains(UsersTable.idOf(person)));
        known.value().former().values().removeIf(person -> unused.contains(UsersTable.idOf(person)));
        unused.addAll(owed.value());
        return List.of(owed.with(List.copyOf(unused)).change(), known.change());
    }

    /** The people whom some list has let go, and who are still in {@code sp_users}. */
    public static Set<UUID> candidates(StateStore store) {
        return store.all(PREFIX, StateFormat.UNUSED_PEOPLE).stream()
                .flatMap(record -> record.value().stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** Whether the list's state has any of these people. */
    public static boolean knowsAny(StateStore store, ListKey list, Set<UUID> ids) {
        return idsIn(store.people(list).value()).anyMatch(ids::contains);
    }

    /** Deletes the candidates that no list of any replication points at. */
    public static void remove(Destination destination) {
        StateStore store = new StateStore(destination);
        List<Stored<List<UUID>>> owed = store.all(PREFIX, StateFormat.UNUSED_PEOPLE);
        if (owed.isEmpty()) {
            return;
        }
        Set<UUID> unused = new TreeSet<>();
        owed.forEach(record -> unused.addAll(record.value()));
        store.all(ListKey.PEOPLE, StateFormat.PEOPLE)
                .forEach(known -> idsIn(known.value()).forEach(unused::remove));
        boolean deletes = !unused.isEmpty() && OwnTables.isWhole(destination, OwnTables.USERS);
        if (deletes) {
            destination.commit(new Batch(
                    List.of(Write.delete(
                            OwnTables.USERS,
                            unused.stream().map(id -> Row.of(id)).toList())),
                    List.of()));
            destination.finish(List.of(OwnTables.USERS));
        }
        store.commit(owed.stream().map(Stored::removal).toList());
    }

    public static Stream<UUID> idsIn(KnownPeople known) {
        return Stream.concat(known.people().values().stream(), known.former().values().stream())
                .map(UsersTable::idOf);
    }
}

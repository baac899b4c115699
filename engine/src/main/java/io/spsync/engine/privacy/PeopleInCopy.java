package io.spsync.engine.privacy;

import io.spsync.core.destination.Destination;
import io.spsync.core.source.Person;
import io.spsync.engine.people.ErasedPeople;
import io.spsync.engine.people.Mention;
import io.spsync.engine.people.UsersTable;
import io.spsync.engine.state.KnownPeople;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Everyone whom a destination knows, in all its replications, since they share {@code sp_users}.
 *
 * @param users the rows of that table
 */
record PeopleInCopy(List<OfList> lists, List<Person> users) {
    record OfList(ListKey key, ListState state, Stored<KnownPeople> known) {}

    static PeopleInCopy read(Destination destination) {
        StateStore store = new StateStore(destination);
        Map<ListKey, ListState> states = store.everyList();
        Map<String, Stored<KnownPeople>> known = store.byKey(ListKey.PEOPLE, StateFormat.PEOPLE);
        List<OfList> lists = new ArrayList<>();
        states.forEach((key, state) -> lists.add(new OfList(
                key,
                state,
                known.getOrDefault(
                        key.people(), Stored.absent(key.people(), KnownPeople.none(), StateFormat.PEOPLE)))));
        return new PeopleInCopy(lists, UsersTable.all(destination));
    }

    List<Mention> mentions() {
        return Stream.concat(
                        lists.stream()
                                .flatMap(list ->
                                        Mention.in(list.state(), list.known().value()).stream()),
                        users.stream().map(Mention::of))
                .distinct()
                .toList();
    }

    List<Person> usersAmong(ErasedPeople erased) {
        return users.stream().filter(user -> erased.hasLogin(user.login())).toList();
    }
}

package io.spsync.testkit.store;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.USERS;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.saveState;
import static io.spsync.testkit.store.Samples.stored;
import static io.spsync.testkit.store.Samples.together;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Locks, and several threads or clients at once. */
public interface SharingContract extends UsesStore {
    @Test
    default void aLockExcludesEveryoneUntilItIsClosed(StoreFixture store) {
        Destination first = store.open();
        Destination second = store.open();
        Destination.Lock lock = first.tryLock("list/1").orElseThrow();
        assertThat(first.tryLock("list/1")).isEmpty();
        assertThat(second.tryLock("list/1")).isEmpty();
        assertThat(second.tryLock("list/2")).isPresent();
        lock.close();
        assertThat(second.tryLock("list/1")).isPresent();
        lock.close();
        assertThat(first.tryLock("list/1")).isEmpty();
    }

    @Test
    default void closingADestinationFreesItsLocksAndNoOthers(StoreFixture store) {
        Destination first = store.open();
        Destination.Lock lock = first.tryLock("mine").orElseThrow();
        assertThat(store.open().tryLock("theirs")).isPresent();
        first.close();
        lock.close();
        Destination third = store.open();
        assertThat(third.tryLock("mine")).isPresent();
        assertThat(third.tryLock("theirs")).isEmpty();
    }

    @Test
    default void clientsMayOpenAndEvolveAtOnce(StoreFixture store) {
        together(4, client -> openWith(store, ITEMS.select(List.of()), ITEMS));
        assertThat(store.columns("items")).containsExactly("id", "title", "hours");
    }

    @Test
    default void ofRivalClaimsExactlyOneSucceeds(StoreFixture store) {
        List<Destination> clients = List.of(store.open(), store.open());
        for (long revision : List.of(0L, 1L)) {
            List<Boolean> won = together(6, rival -> {
                try {
                    saveState(clients.get(rival % 2), "claim", revision, "rival " + rival);
                    return true;
                } catch (SyncException lost) {
                    assertThat(lost.code()).as(lost.problem()).isEqualTo(ErrorCode.STATE_CONFLICT);
                    return false;
                }
            });
            assertThat(won).containsOnlyOnce(true);
            assertThat(clients.get(0).state(""))
                    .containsExactly(new StateRecord("claim", revision + 1, "rival " + won.indexOf(true)));
        }
    }

    @Test
    default void twelveListsWriteSideBySideAndShareTheirUsers(StoreFixture store) {
        List<Destination> clients = List.of(openWith(store, USERS), store.open());
        List<Table> tables = together(12, list -> {
            Destination destination = clients.get(list % 2);
            Table table = new Table("list_" + list, ITEMS.columns(), 1);
            Destination.Lock lock = destination.tryLock(table.name()).orElseThrow();
            destination.evolve(table);
            for (long batch = 0; batch < 3; batch++) {
                List<Row> people = new ArrayList<>();
                for (long n = 0; n < 60; n++) {
                    long person = batch * 30 + (n + 5L * list) % 60;
                    people.add(Row.of(new UUID(person, 0), "user " + person));
                }
                destination.commit(new Batch(
                        List.of(
                                Write.upsert(USERS, people),
                                Write.upsert(table, items(batch * 60 + 1, batch * 60 + 60, "a"))),
                        List.of(new StateChange(table.name(), batch, "cursor"))));
            }
            lock.close();
            return table;
        });
        assertThat(store.rows(USERS.name())).hasSize(120);
        assertThat(tables).allSatisfy(table -> assertThat(stored(store, table)).isEqualTo(items(1, 180, "a")));
        assertThat(clients.get(0).state("list_")).hasSize(12).allMatch(record -> record.revision() == 3);
    }
}

package io.spsync.testkit.store;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.TAGS;
import static io.spsync.testkit.store.Samples.USERS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.item;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.keys;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.stored;
import static io.spsync.testkit.store.Samples.tag;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The three kinds of write, each with few rows and with enough for a bulk path. */
public interface WriteContract extends UsesStore {
    @ParameterizedTest
    @ValueSource(ints = {2, 600})
    default void upsertInsertsAndUpdatesAndCanBeRepeated(int count, StoreFixture store) {
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, count, "old")));
        // Only the range's first key is stored.
        Write overlapping = Write.upsert(ITEMS, items(count, 2L * count, "new"));
        commit(destination, overlapping);
        commit(destination, overlapping);
        List<Row> expected = new ArrayList<>(items(1, count - 1, "old"));
        expected.addAll(overlapping.rows());
        assertThat(stored(store, ITEMS)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 600})
    default void columnsThatAnUpsertDoesNotNameKeepTheirValuesOrStartAsNull(int count, StoreFixture store) {
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 1, "kept")));
        List<Row> hours = LongStream.rangeClosed(2, count + 1)
                .mapToObj(id -> Row.of(id, 7.0))
                .toList();
        Table named = ITEMS.select(List.of("hours"));
        commit(destination, Write.upsert(named, hours), Write.upsert(named, List.of(Row.of(1L, null))));
        commit(destination, Write.upsert(ITEMS.select(List.of()), keys(0, 1)));
        assertThat(stored(store, ITEMS))
                .hasSize(count + 2)
                .startsWith(Row.of(0L, null, null), Row.of(1L, "kept", null), Row.of(2L, null, 7.0));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 600})
    default void patchUpdatesNamedColumnsAndPassesOverMissingRows(int count, StoreFixture store) {
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, count, "old")));
        List<Row> titles =
                items(2, count + 5, "new").stream().map(row -> row.prefix(2)).toList();
        commit(
                destination,
                Write.patch(ITEMS.select(List.of("title")), titles),
                Write.patch(ITEMS.select(List.of()), keys(0, 1)));
        List<Row> expected = new ArrayList<>(items(1, 1, "old"));
        expected.addAll(items(2, count, "new"));
        assertThat(stored(store, ITEMS)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 600})
    default void replaceLeavesOnlyTheNewRowsUnderItsPrefixes(int count, StoreFixture store) {
        Destination destination = openWith(store, TAGS);
        List<Row> old = LongStream.range(0, 2L * (count + 2))
                .mapToObj(n -> tag(n / 2, n % 2, "old"))
                .toList();
        commit(destination, Write.replace(TAGS, keys(0, count + 1), old));
        Write replacement = Write.replace(TAGS, keys(1, count), List.of(tag(1, 0, "new")));
        commit(destination, replacement);
        commit(destination, replacement);
        assertThat(stored(store, TAGS))
                .containsExactly(
                        tag(0, 0, "old"),
                        tag(0, 1, "old"),
                        tag(1, 0, "new"),
                        tag(count + 1, 0, "old"),
                        tag(count + 1, 1, "old"));
    }

    @Test
    default void replaceKeepsNothingOfTheOldRow(StoreFixture store) {
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 1, "old")));
        commit(destination, Write.replace(ITEMS.select(List.of("title")), keys(1, 1), List.of(Row.of(1L, "new"))));
        assertThat(stored(store, ITEMS)).containsExactly(Row.of(1L, "new", null));
    }

    @Test
    default void deleteTakesWholeKeysOrTensOfThousandsOfPrefixes(StoreFixture store) {
        Destination destination = openWith(store, TAGS);
        commit(
                destination,
                Write.upsert(
                        TAGS,
                        List.of(tag(1, 0, "a"), tag(1, 1, "b"), tag(2, 0, "c"), tag(2, 1, "d"), tag(70_000, 0, "e"))));
        commit(
                destination,
                Write.delete(TAGS, List.of(Row.of(1L, 1L), Row.of(2L, 0L))),
                Write.delete(TAGS, keys(3, 70_000)));
        assertThat(stored(store, TAGS)).containsExactly(tag(1, 0, "a"), tag(2, 1, "d"));
    }

    @Test
    default void theWritesOfABatchApplyInTheirOrder(StoreFixture store) {
        Destination destination = openWith(store, ITEMS);
        commit(
                destination,
                Write.upsert(ITEMS, items(1, 100, "first")),
                Write.delete(ITEMS, keys(3, 100)),
                Write.patch(ITEMS, items(2, 3, "patched")),
                Write.upsert(ITEMS, items(4, 100, "again")),
                Write.delete(ITEMS, keys(5, 100)));
        assertThat(stored(store, ITEMS)).containsExactly(item(1, "first"), item(2, "patched"), item(4, "again"));
    }

    @Test
    default void uniqueTextIsComparedExactlyAndCanBeChanged(StoreFixture store) {
        Destination destination = openWith(store, USERS);
        UUID first = new UUID(1, 1);
        commit(
                destination,
                Write.upsert(
                        USERS,
                        List.of(Row.of(first, "ana"), Row.of(new UUID(-2, 2), "ANA"), Row.of(new UUID(3, 3), "anä"))));
        commit(
                destination,
                Write.upsert(USERS, List.of(Row.of(first, "ana"))),
                Write.upsert(USERS, List.of(Row.of(first, "aña"))));
        assertThat(store.rows(USERS.name()))
                .extracting(row -> row.text("login"))
                .containsExactlyInAnyOrder("aña", "ANA", "anä");
    }
}

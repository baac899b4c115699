package io.spsync.testkit.store;

import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.keys;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.scanned;
import static io.spsync.testkit.store.Samples.stored;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Awkward values and names come back as they went in. */
public interface ValueContract extends UsesStore {
    @ParameterizedTest
    @EnumSource(DataType.class)
    default void valuesReadBackEqualThoseWrittenByEveryPath(DataType type, StoreFixture store) {
        writeByEveryPath(Column.nullable("cell", type), store);
    }

    @Test
    default void localTimesReadBackUnshifted(StoreFixture store) {
        writeByEveryPath(Column.nullable("cell", DataType.TIMESTAMP).as(Column.Use.LOCAL_TIME), store);
    }

    private void writeByEveryPath(Column cell, StoreFixture store) {
        Table table = new Table("cells", List.of(Column.required("id", DataType.INTEGER), cell), 1);
        Destination destination = openWith(store, table);
        List<?> values = awkward(cell.type(), destination.capabilities().values());
        int turn = 0;
        // The first upsert finds the table empty, the second full. Each write moves every value on by a row.
        for (Write.Kind kind : List.of(Write.Kind.UPSERT, Write.Kind.UPSERT, Write.Kind.PATCH, Write.Kind.REPLACE)) {
            List<Row> rows = new ArrayList<>();
            for (int id = 1; id <= 60; id++) {
                int pick = (id + turn) % (values.size() + 1);
                rows.add(Row.of((long) id, pick == values.size() ? null : values.get(pick)));
            }
            turn++;
            destination.commit(new Batch(
                    List.of(new Write(kind, table, kind == Write.Kind.REPLACE ? keys(1, 60) : List.of(), rows)),
                    List.of()));
            assertThat(stored(store, table)).as("after %s", kind).isEqualTo(rows);
            assertThat(scanned(destination, table)).containsExactlyInAnyOrderElementsOf(rows);
            assertThat(destination.read(table, keys(1, 60))).containsExactlyInAnyOrderElementsOf(rows);
        }
    }

    @Test
    default void namesStayNames(StoreFixture store) {
        Destination destination = store.open();
        Capabilities.NameRules rules = destination.capabilities().names();
        List<String> names = new ArrayList<>(List.of("s", "t", "excluded", "n".repeat(rules.maxBytes())));
        if (rules.anyScript()) {
            names.addAll(List.of(
                    "größe",
                    "名前",
                    "ıi",
                    "я".repeat(rules.maxBytes() / 2),
                    "a\"b'c`d",
                    "x; -- ?1 $1 {e}",
                    "a.b\\c\n\td",
                    "𠮷田"));
        }
        List<String> stored = new ArrayList<>();
        for (String name : names) {
            Table table = new Table(
                    name, List.of(Column.required("id", DataType.INTEGER), Column.nullable(name, DataType.TEXT)), 1);
            // The engine gives no name with punctuation, so a store that cannot take one may say so.
            if ((name.equals("𠮷田") || !name.matches("\\p{L}+")) && isRefused(destination, table)) {
                continue;
            }
            stored.add(name);
            destination.evolve(table.select(List.of()));
            destination.evolve(table);
            commit(
                    destination,
                    Write.replace(table, keys(1, 2), List.of(Row.of(1L, "a"), Row.of(2L, "b"))),
                    Write.upsert(table, List.of(Row.of(1L, "c"))),
                    Write.patch(table, List.of(Row.of(2L, "d"))));
            assertThat(stored(store, table)).as(name).containsExactly(Row.of(1L, "c"), Row.of(2L, "d"));
            assertThat(destination.read(table, keys(2, 2))).containsExactly(Row.of(2L, "d"));
            assertThat(scanned(destination, table)).hasSize(2);
            assertThat(destination.describe(name)).contains(new StoredTable(Set.of("id", name), false));
        }
        assertThat(store.tables()).containsExactlyInAnyOrderElementsOf(stored);
    }

    @Test
    default void threeHundredFilledTextColumnsAreStoredWholeOrRefusedAtOnce(StoreFixture store) {
        List<Column> columns = new ArrayList<>(List.of(Column.required("id", DataType.INTEGER)));
        IntStream.range(0, 300).forEach(n -> columns.add(Column.nullable("c" + n, DataType.SHORT_TEXT)));
        Table wide = new Table("wide", columns, 1);
        Destination destination = store.open();
        if (isRefused(destination, wide)) {
            assertThat(store.tables()).isEmpty();
            return;
        }
        destination.evolve(wide);
        for (int length : List.of(20, 255)) {
            List<Object> values = new ArrayList<>(List.of(1L));
            IntStream.range(0, 300).forEach(n -> values.add((n + "abc".repeat(90)).substring(0, length)));
            List<Row> rows = List.of(Row.of(values.toArray()));
            commit(
                    destination,
                    Write.replace(wide, keys(1, 1), rows),
                    Write.upsert(wide, rows),
                    Write.patch(wide, rows));
            assertThat(stored(store, wide)).isEqualTo(rows);
        }
    }

    private static boolean isRefused(Destination destination, Table table) {
        try {
            destination.checkFits(table);
            return false;
        } catch (SyncException refusal) {
            assertThat(refusal.code()).isEqualTo(ErrorCode.DESTINATION_REFUSED);
            assertThat(refusal.problem()).contains("limit");
            return true;
        }
    }

    static List<?> awkward(DataType type, Capabilities.ValueRules rules) {
        List<LocalDate> days = Stream.of(
                        "1582-10-10", "1900-01-01", "1969-12-31", "2024-02-29", "2026-09-27", "8900-12-31")
                .map(LocalDate::parse)
                .filter(day -> day.isAfter(rules.firstDay()) && day.isBefore(rules.lastDay()))
                .collect(Collectors.toCollection(ArrayList::new));
        days.addAll(List.of(rules.firstDay(), rules.lastDay()));
        Optional<Capabilities.Narrow> narrow = rules.narrow();
        String largest = rules.exactDecimals() && narrow.isEmpty() ? "999999999999999.9999" : "99999999999.9999";
        return switch (type) {
            case SHORT_TEXT ->
                List.of("007", "1e5", " padded ", "NULL", "\\N", "é".repeat(255), "😀".repeat(127), "2026-01-01");
            case TEXT ->
                List.of(
                        "'); DROP TABLE cells; --",
                        "\"q\",{a}",
                        "a\\b\\",
                        "\t\r\n\\.\n",
                        "👩‍👩‍👧 名前 \uFEFF\u0001",
                        "<p>ß</p>".repeat(20_000));
            case INTEGER -> List.of(0L, -1L, 1L << 31, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE);
            case FLOAT ->
                narrow.map(limits -> List.of(
                                0.0,
                                3.0,
                                12345678.1,
                                Double.parseDouble("-1e-" + limits.floatPlaces()),
                                (double) limits.largestNumber(),
                                (double) -limits.largestNumber()))
                        .orElse(List.of(
                                0.0,
                                3.0,
                                0.1 + 0.2,
                                -1e-300,
                                1e22,
                                Double.MAX_VALUE,
                                -Double.MAX_VALUE,
                                Double.MIN_VALUE));
            case DECIMAL ->
                Stream.of("0", "0.0001", "-0.0001", "10000", "19.99", "-100000000.1", largest, "-" + largest)
                        .map(text -> new BigDecimal(text).setScale(DataType.DECIMAL_SCALE))
                        .toList();
            case BOOLEAN -> List.of(true, false);
            case DATE -> days;
            case TIMESTAMP ->
                days.stream()
                        .flatMap(day -> Stream.of(day + "T00:00:00Z", day + "T02:50:00.010Z", day + "T23:59:59.999Z"))
                        .map(text -> Instant.parse(text).truncatedTo(rules.tick()))
                        .toList();
            case GUID ->
                List.of(
                        new UUID(0, 0),
                        new UUID(-1, -1),
                        new UUID(Long.MIN_VALUE, 1),
                        new UUID(0x0123456789abcdefL, 7));
        };
    }
}

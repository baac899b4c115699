package io.spsync.mysql;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.stored;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestMySql;
import io.spsync.testkit.store.ValueContract;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LoadDataTest {
    @ParameterizedTest
    @EnumSource
    void awkwardValuesOfEveryTypeArriveWhole(TestMySql server) {
        with(server, "ON", (store, destination) -> {
            for (DataType type : DataType.values()) {
                Table table = new Table(
                        "cells", List.of(Column.required("id", DataType.INTEGER), Column.nullable("cell", type)), 1);
                List<Object> values = new ArrayList<>(
                        ValueContract.awkward(type, destination.capabilities().values()));
                if (type == DataType.TEXT) {
                    values.addAll(List.of("\\N", "NULL", "a\tb\r\nc\\", "\uFEFFa", "é".repeat(70_000)));
                }
                values.add(null);
                List<Row> rows = LongStream.range(0, 60)
                        .mapToObj(id -> Row.of(id, values.get((int) id % values.size())))
                        .toList();
                destination.evolve(table);
                long loads = loads(store);
                commit(destination, Write.upsert(table, rows));
                assertThat(loads(store)).as("loads that stood, for %s", type).isEqualTo(loads + 1);
                assertThat(stored(store, table)).isEqualTo(rows);
                destination.drop(table.name());
            }
        });
    }

    @ParameterizedTest
    @EnumSource
    void whatItWouldCutOrPassOverIsRefused(TestMySql server) {
        with(server, "ON", (store, destination) -> {
            destination.evolve(ITEMS);
            store.execute("ALTER TABLE items MODIFY title VARCHAR(3)");
            failure(
                    ErrorCode.DESTINATION_REFUSED,
                    () -> commit(destination, Write.upsert(ITEMS, items(1, 60, "too long"))));
            store.execute("CREATE UNIQUE INDEX titles ON items (title)");
            failure(ErrorCode.DESTINATION_REFUSED, () -> commit(destination, Write.upsert(ITEMS, items(1, 60, "a"))));
            assertThat(store.rows("items")).isEmpty();
        });
    }

    @ParameterizedTest
    @EnumSource
    void aServerThatForbidsItGetsInserts(TestMySql server) {
        with(server, "OFF", (store, destination) -> {
            destination.evolve(ITEMS);
            commit(destination, Write.upsert(ITEMS, items(1, 60, "a")));
            assertThat(stored(store, ITEMS)).isEqualTo(items(1, 60, "a"));
        });
    }

    /** No other test loads data or returns to a savepoint. */
    private static long loads(JdbcFixture store) {
        return counter(store, "Com_load") - counter(store, "Com_rollback_to_savepoint");
    }

    private static long counter(JdbcFixture store, String name) {
        try (Connection connection = new MySqlAddress(new DestinationSettings(store.options(), Path.of(""), true))
                        .connect(Optional.empty());
                Statement statement = connection.createStatement();
                ResultSet status = statement.executeQuery("SHOW GLOBAL STATUS LIKE '" + name + "'")) {
            assertThat(status.next()).isTrue();
            return status.getLong(2);
        } catch (SQLException failure) {
            throw new AssertionError(failure);
        }
    }

    private static void with(TestMySql server, String setting, BiConsumer<JdbcFixture, Destination> test) {
        try (JdbcFixture store = server.newStore()) {
            String before = store.query("SELECT @@local_infile + 0").get(0);
            store.execute("SET GLOBAL local_infile = " + setting);
            Map<String, String> options = new HashMap<>(store.options());
            options.compute("connection", (key, uri) -> uri + (uri.contains("?") ? "&" : "?") + "local_infile=1");
            try (Destination destination =
                    new MySqlFactory().open(new DestinationSettings(options, Path.of(""), false))) {
                test.accept(store, destination);
            } finally {
                store.execute("SET GLOBAL local_infile = " + before);
            }
        }
    }
}

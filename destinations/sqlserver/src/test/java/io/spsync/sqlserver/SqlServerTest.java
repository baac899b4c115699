package io.spsync.sqlserver;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.stored;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Comments;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.sqlserver.standin.StandIn;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.sync.FakeTime;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is particular to SQL Server, with its errors staged on the stand-in and met by Microsoft's driver. */
class SqlServerTest {
    private final StandIn server = new StandIn();

    @AutoClose
    private final JdbcFixture store = TestSqlServer.on(server);

    SqlServerTest() throws IOException, SQLException {}

    @Test
    void aPausedDatabaseIsWaitedForAndAWrongPasswordIsNot() throws SQLException {
        FakeTime time = new FakeTime();
        SqlServerConnector connector = new SqlServerConnector(
                new SqlServerAddress(TestSqlServer.settings(store.options().get("connection"))), time);
        server.failNext(StandIn.SIGN_IN, 40613);
        server.failNext(StandIn.SIGN_IN, 40613);
        connector.connect().close();
        assertThat(server.logins()).hasSize(3);
        server.failNext(StandIn.SIGN_IN, 18456);
        assertThat(failure(ErrorCode.DESTINATION_REFUSED, store::open)).hasMessageContaining("refused the sign-in");
        assertThat(server.logins()).hasSize(4);
    }

    @Test
    void aDeadlockedBatchIsTriedAgain() {
        Destination destination = openWith(store, ITEMS);
        server.failNext("MERGE", 1205);
        commit(destination, Write.upsert(ITEMS, items(1, 2, "a")));
        assertThat(stored(store, ITEMS)).isEqualTo(items(1, 2, "a"));
    }

    @Test
    void aReadThatLosesADeadlockIsTriedAgain() {
        Destination destination = openWith(store, ITEMS);
        server.failNext("SELECT", 1205);
        assertThat(destination.describe("items")).isPresent();
    }

    @Test
    void aTriggersCountHidesNeitherItsErrorNorTheStatementsOwnCount() {
        Destination destination = openWith(store, ITEMS, StateRecord.SHAPE);
        Batch batch = new Batch(List.of(Write.upsert(ITEMS, items(1, 2, "a"))), List.of(new StateChange("k", 0, "v")));
        server.addTriggers();
        server.failNext("MERGE", 50000);
        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.commit(batch)))
                .hasMessageContaining("error 50000");
        assertThat(destination.state("")).isEmpty();
        destination.commit(batch);
        assertThat(stored(store, ITEMS)).hasSize(2);
    }

    @Test
    void aTableThatARivalMadeFirstIsLookedAtAgain() {
        server.failNext("CREATE TABLE", 2714);
        openWith(store, ITEMS);
        assertThat(store.columns("items")).isEqualTo(ITEMS.columnNames());
    }

    @ParameterizedTest
    @CsvSource({
        "MERGE, 1222, DESTINATION_UNAVAILABLE, waiting too long",
        "MERGE, 40197, DESTINATION_UNAVAILABLE, cannot be reached",
        "INSERT BULK, -1, DESTINATION_UNAVAILABLE, connection was lost",
        "sp_executesql, -1, DESTINATION_UNAVAILABLE, connection was lost",
        "sp_executesql, 229, DESTINATION_REFUSED, privilege",
        "INSERT BULK, 9002, DESTINATION_REFUSED, no space",
        "INSERT BULK, 1132, DESTINATION_REFUSED, no space",
        "MERGE, 40551, DESTINATION_UNAVAILABLE, has run out",
        "MERGE, 511, DESTINATION_REFUSED, so large a row",
        "MERGE, 2628, DESTINATION_REFUSED, (error 2628)"
    })
    void aFailedBatchStoresNothingAndTheNextOneWorks(String statement, int error, ErrorCode code, String words) {
        Destination destination = openWith(store, ITEMS, StateRecord.SHAPE);
        Batch batch = new Batch(List.of(Write.upsert(ITEMS, items(1, 2, "a"))), List.of(new StateChange("k", 0, "v")));
        server.failNext(statement, error);
        assertThat(failure(code, () -> destination.commit(batch))).hasMessageContaining(words);
        assertThat(destination.state("")).isEmpty();
        destination.commit(batch);
        assertThat(stored(store, ITEMS)).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"12, 2, false", "13, 4, true", "12, 5, true", "12, 8, true", "12, 6, false", "12, 11, false"})
    void onlyServersThatCanHoldTheCopyAreOpened(int version, int edition, boolean opens) {
        server.poseAs(version, edition);
        if (opens) {
            assertThat(store.open().location()).contains("/reports, schema test_");
        } else {
            assertThat(failure(ErrorCode.DESTINATION_REFUSED, store::open)).hasMessageContaining("2016");
        }
    }

    @Test
    void aListOfThreeHundredTextColumnsFitsARowAndOneOf302DoesNot() {
        Destination destination = store.open();
        destination.checkFits(listWithTextColumns(301));
        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.checkFits(listWithTextColumns(302))))
                .hasMessageContainingAll("8060", "exclude_columns");
    }

    @Test
    void onlyChangedCommentsAreWritten() {
        Comments comments = openWith(store, ITEMS).comments().orElseThrow();
        comments.put("items", "Items", Map.of("id", "Key", "title", "😀".repeat(2000)));
        server.heard().clear();
        comments.put("items", "Items", Map.of("id", "Number", "title", "😀".repeat(2000)));
        assertThat(server.heard())
                .filteredOn(sql -> sql.startsWith("EXEC"))
                .singleElement()
                .asString()
                .contains("sp_update");
        assertThat(store.comments("items").get("title")).isEqualTo("😀".repeat(1873) + "...");
    }

    private static Table listWithTextColumns(int count) {
        List<Column> columns = new ArrayList<>();
        // The standard columns.
        Map.of(DataType.INTEGER, 1, DataType.GUID, 4, DataType.TIMESTAMP, 4, DataType.SHORT_TEXT, 2 + count)
                .forEach((type, times) -> IntStream.range(0, times)
                        .forEach(n -> columns.add(Column.nullable("c" + columns.size(), type))));
        return new Table("wide", columns, 1);
    }
}

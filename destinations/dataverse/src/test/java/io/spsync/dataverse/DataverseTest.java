package io.spsync.dataverse;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.keys;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.saveState;
import static io.spsync.testkit.store.Samples.scanned;
import static io.spsync.testkit.store.Samples.stored;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.RunOptions;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SampleCompany;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.ReceivedRequest;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.FakeTime;
import io.spsync.testkit.sync.Rig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is Dataverse's own: its ranges, its limits, its slow schema and its errors. */
class DataverseTest {
    private static final Predicate<ReceivedRequest> UPSERT =
            asked -> asked.path().endsWith("UpsertMultiple");
    private static final Table NARROW = new Table(
            "items",
            List.of(
                    ITEMS.columns().get(0),
                    Column.nullable("title", DataType.SHORT_TEXT),
                    ITEMS.columns().get(2)),
            1);

    private final FakeEnvironment fake = new FakeEnvironment();
    private final EnvironmentFixture store = EnvironmentFixture.on(fake);
    private final FakeTime time = new FakeTime();

    @AfterEach
    void close() {
        store.close();
        assertThat(fake.injectedFaults.allHappened()).isTrue();
    }

    @Test
    void valuesBeyondItsRangesAreIssuesAndTheRowStillLoads() {
        try (Rig rig = new Rig(store)) {
            SpList list = rig.site()
                    .addList("Projects")
                    .addColumn("Hours", ColumnSpec.number())
                    .addColumn("Third", ColumnSpec.number())
                    .addColumn("Sum", ColumnSpec.number())
                    .addColumn("Budget", ColumnSpec.currency())
                    .addColumn("Notes", ColumnSpec.richText());
            int id = list.add(Values.title("Apollo")
                    .raw("Hours", "1.5e11")
                    .raw("Third", "0.333333333333333")
                    .raw("Sum", "0.30000000000000004")
                    .raw("Budget", "-100000000000.01")
                    .text("Notes", "n".repeat(1_048_577)));

            rig.run();

            StoredRow row = rig.row("sales_projects", id);
            assertThat(Stream.of("title", "hours", "third", "sum", "budget", "notes")
                            .map(row::get))
                    .containsExactly("Apollo", null, 0.3333333333, 0.3, null, null);
            String range = "outside the destination's numbers, -100000000000 to 100000000000";
            assertThat(rig.rows("sp_sync_issues", id))
                    .extracting(issue -> issue.text("column_name"), issue -> issue.text("reason"))
                    .containsExactlyInAnyOrder(
                            tuple("hours", range),
                            tuple("budget", range),
                            tuple("third", "rounded to 0.3333333333"),
                            tuple("notes", "longer than 1048576 characters"));
            rig.assertVerifies();
        }
    }

    @Test
    void aKilledRunsListIsLockedUntilItsLeaseEndsAndIsThenMended(@TempDir Path folder) throws Exception {
        try (Rig rig = new Rig(store)) {
            SampleCompany company = rig.useSampleCompany();
            CompletableFuture<Process> process = new CompletableFuture<>();
            Predicate<ReceivedRequest> orders = UPSERT.and(asked -> asked.path().contains("_sales_orderses/"));
            fake.injectedFaults.precede(
                    orders.and(asked -> asked.text().contains("sp_item_id=150)")),
                    () -> process.join().destroyForcibly().onExit().join());
            Path output = folder.resolve("output");
            process.complete(new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-XX:+UseSerialGC",
                            "-cp",
                            System.getProperty("java.class.path"),
                            KilledRun.class.getName(),
                            rig.server().graphUrl(),
                            store.url(),
                            company.sales().url())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start());
            assertThat(process.join().waitFor()).as(Files.readString(output)).isNotZero();
            assertThat(rig.rows("sales_orders").size()).isBetween(100, 200);

            company.applyDaysEdits();
            assertThat(rig.engine(() -> store.open(time), engine -> engine.run(RunOptions.DEFAULT))
                            .lists())
                    .flatMap(list -> Stream.ofNullable(list.failure())
                            .map(SyncException::code)
                            .toList())
                    .containsExactly(ErrorCode.LOCKED);
            time.sleep(Duration.ofHours(1));
            rig.engine(() -> store.open(time), engine -> engine.run(RunOptions.DEFAULT));

            rig.assertVerifies();
        }
    }

    @Test
    void aThrottleIsWaitedOutForAsLongAsItAsks() {
        Destination destination = store.open(Map.of(), false, time);
        destination.evolve(ITEMS);
        fake.injectedFaults.answer(
                UPSERT,
                new Refusal(429, "0x80072322", "Too many requests.").answer().header("Retry-After", "290"));

        commit(destination, Write.upsert(ITEMS, items(1, 3, "a")));

        assertThat(time.sleeps()).contains(Duration.ofSeconds(290));
        assertThat(stored(store, ITEMS)).isEqualTo(items(1, 3, "a"));
    }

    @ParameterizedTest
    @CsvSource({"429, 0x80071151", "400, 0x8004F063"})
    void anotherCustomizationIsWaitedOutAndEverythingJoinsTheSolution(int status, String code) {
        for (int i = 0; i < 12; i++) {
            fake.injectedFaults.answer(
                    asked -> asked.method().equals("POST"),
                    new Refusal(status, code, "An import is running.").answer());
        }
        Destination destination = store.open(Map.of("solution", "Copies", "publisher_prefix", "SPTest_"), false, time);

        destination.evolve(ITEMS.select(List.of("title")));
        destination.evolve(ITEMS);

        assertThat(store.columns("items")).containsExactly("id", "title", "hours");
        assertThat(fake.solutions).containsExactly("Copies", "Copies", "Copies");
    }

    @Test
    void aKeyThatARunNeverAddedIsAddedAndOneThatFailedIsReactivated() {
        fake.injectedFaults.loseReply(asked -> asked.method().equals("POST"));
        failure(ErrorCode.DESTINATION_UNAVAILABLE, () -> store.open().evolve(ITEMS));
        fake.indexing = List.of("Pending", "InProgress", "Failed");

        commit(store.open(), Write.upsert(ITEMS, items(1, 1, "a")));

        assertThat(stored(store, ITEMS)).isEqualTo(items(1, 1, "a"));
    }

    @ParameterizedTest
    @CsvSource({"Failed, DESTINATION_REFUSED", "Pending, DESTINATION_UNAVAILABLE"})
    void aKeyThatNeverActivatesFailsTheWrite(String status, ErrorCode code) {
        fake.indexing = List.of(status);
        fake.reindexing = List.of("Pending", status);
        Destination destination = openWith(store, ITEMS);

        assertThat(failure(code, () -> commit(destination, Write.upsert(ITEMS, items(1, 1, "a")))))
                .hasMessageContainingAll("key", "sptest_items");
    }

    @ParameterizedTest
    @CsvSource({"500, 0x80044151", "503, 0x80044151", "413, ''", "412, 0x80060892", "502, ''"})
    void aCallThatIsTooSlowTooLargeOrOvertakenIsMadeAgain(int status, String code) {
        Destination destination = openWith(store, ITEMS);
        fake.injectedFaults.answer(UPSERT, new Refusal(status, code, "Not now.").answer());
        AtomicInteger asExpected = new AtomicInteger();
        fake.injectedFaults.precede(
                UPSERT.and(asked -> asked.text().contains("id=1)")
                        && asked.text().contains("id=8)") == (status == 412 || status == 502)),
                asExpected::incrementAndGet);

        commit(destination, Write.upsert(ITEMS, items(1, 8, "a")));

        assertThat(stored(store, ITEMS)).isEqualTo(items(1, 8, "a"));
        assertThat(asExpected)
                .as("calls made again, halved only where the size was at fault")
                .hasValue(1);
    }

    @Test
    void aRowThatAPlugInRefusesIsNamedAndTheStateStays() {
        Destination destination = openWith(store, ITEMS);
        fake.rule = target -> Refusal.unless(!target.toString().contains("id=37)"), "0x80040265", "Not on a Friday.");
        Batch batch = new Batch(List.of(Write.upsert(ITEMS, items(1, 90, "a"))), List.of(new StateChange("k", 0, "v")));

        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.commit(batch)))
                .hasMessageContainingAll("sptest_itemses(sptest_id=37)", "Not on a Friday");
        assertThat(destination.state("")).isEmpty();
    }

    @Test
    void noCacheMayAnswerForADefinition() {
        fake.injectedFaults.answer(
                asked -> asked.query().containsKey("$expand")
                        && asked.header("If-None-Match").equals("null"),
                new Refusal(404, Refusal.BAD_ADDRESS, "No such table.").answer());

        assertThat(store.open().describe("items")).isEmpty();
        assertThat(fake.injectedFaults.allHappened()).isTrue();
    }

    @Test
    void eachPartOfABatchOfDeletesIsJudged() {
        Destination destination = store.open(Map.of(), false, time);
        destination.evolve(ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 9, "a")));
        Predicate<ReceivedRequest> batch = asked -> asked.path().endsWith("$batch");
        Runnable delete = () -> commit(destination, Write.delete(ITEMS, keys(1, 8)));

        fake.injectedFaults.answer(batch, Answer.of(200, "--batchresponse_1--\r\n"));
        assertThat(failure(ErrorCode.DESTINATION_REFUSED, delete)).hasMessageContaining("0 answers to 8");

        fake.rule = id -> Refusal.unless(false, "0x80040227", "Another row refers to it.");
        assertThat(failure(ErrorCode.DESTINATION_REFUSED, delete)).hasMessageContaining("Another row refers to it");

        AtomicInteger parts = new AtomicInteger();
        fake.rule = id -> {
            if (parts.incrementAndGet() % 3 == 0) {
                throw new Refusal(429, "0x80072321", "Too much time was used.");
            }
        };
        fake.injectedFaults.loseReply(batch);
        delete.run();
        assertThat(stored(store, ITEMS)).isEqualTo(items(9, 9, "a"));
        assertThat(time.sleeps()).contains(FakeEnvironment.RETRY_AFTER);
    }

    @Test
    void aColumnThatAUserAddedKeepsItsValues() {
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 1, "a")));
        store.addColumn(ITEMS, Column.nullable("note", DataType.TEXT));
        assertThat(destination.describe("items").orElseThrow().columns()).contains("note");
        store.setCell("items", StoredRow.of("id", 1L), "note", "mine");

        commit(destination, Write.upsert(ITEMS, items(1, 2, "b")));

        assertThat(store.rows("items"))
                .extracting(row -> row.text("title") + " " + row.text("note"))
                .containsExactly("b mine", "b null");
    }

    @Test
    void aReplacedRowKeepsItsIdAndARowWithoutAKeyIsPassedOver() {
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 2, "a")));
        Set<String> ids = store.byId("items").keySet();
        store.insertRow("items", StoredRow.of("title", "typed into a form"));

        commit(destination, Write.replace(ITEMS, keys(1, 2), items(1, 2, "b")));

        assertThat(store.byId("items").keySet()).containsAll(ids);
        assertThat(scanned(destination, ITEMS)).containsExactlyInAnyOrderElementsOf(items(1, 2, "b"));
    }

    /** Each case stops at another of the four changes of the schema. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void aWideningThatStopsAnywhereLosesNoValue(int step) {
        commit(openWith(store, NARROW), Write.upsert(NARROW, items(1, 3, "kept")));
        AtomicInteger changes = new AtomicInteger();
        fake.injectedFaults.answer(
                asked -> asked.path().contains("/Attributes") && changes.getAndIncrement() == step,
                new Refusal(403, "0x80040220", "No privilege.").answer());
        failure(ErrorCode.DESTINATION_REFUSED, () -> store.open().evolve(ITEMS));

        Destination next = store.open();
        assertThat(next.describe("items").orElseThrow().columns())
                .isEqualTo(step < 2 ? Set.of("id", "title", "hours") : Set.of("id", "hours"));
        next.evolve(ITEMS);

        assertThat(store.types("items"))
                .containsOnlyKeys("id", "title", "hours")
                .containsEntry("title", DataType.TEXT);
        assertThat(stored(store, ITEMS)).isEqualTo(items(1, 3, "kept"));
    }

    @Test
    void aRowWithoutAKeyDoesNotBlockAWidening() {
        commit(openWith(store, NARROW), Write.upsert(NARROW, items(1, 3, "kept")));
        store.insertRow("items", StoredRow.of("title", "Added by hand"));

        Destination destination = store.open();
        destination.evolve(ITEMS);

        assertThat(scanned(destination, ITEMS)).containsExactlyInAnyOrderElementsOf(items(1, 3, "kept"));
    }

    @Test
    void stateOutgrowsAColumnAndARivalBetweenTheCheckAndTheChangeWins() {
        Destination destination = store.open();
        String folders = "/sites/sales/Shared Documents/Bids,".repeat(40_000);
        saveState(destination, "k", 0, folders);
        assertThat(destination.state("k")).containsExactly(new StateRecord("k", 1, folders));

        fake.injectedFaults.precede(
                asked -> asked.method().equals("PATCH"), () -> saveState(store.open(), "k", 1, "gzip:theirs"));
        failure(ErrorCode.STATE_CONFLICT, () -> saveState(destination, "k", 1, "ours"));
        assertThat(destination.state("k")).containsExactly(new StateRecord("k", 2, "gzip:theirs"));
    }

    @Test
    void aColumnNamedLikeAYesNoColumnsLabelIsRefusedBeforehand() {
        Table table = new Table(
                "items",
                List.of(
                        ITEMS.columns().get(0),
                        Column.nullable("user", DataType.BOOLEAN),
                        Column.nullable("username", DataType.TEXT)),
                1);
        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> store.open().checkFits(table)))
                .hasMessageContainingAll("username", "rename_columns");
    }

    @ParameterizedTest
    @CsvSource({
        "publisher_prefix, a, CONFIG, 2 to 8",
        "publisher_prefix, mscrmx, CONFIG, mscrm",
        "solution, My copies, CONFIG, Display name",
        "connection, nowhere, CONFIG, not a URL",
        "token, stale-secret, DESTINATION_REFUSED, application user"
    })
    void aWrongSettingIsNamedOnOpening(String key, String value, ErrorCode code, String says) {
        assertThat(failure(code, () -> store.open(Map.of(key, value), true, time)))
                .hasMessageContaining(says)
                .hasMessageNotContaining("stale-secret");
    }
}

package io.spsync.databricks;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.TAGS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.saveState;
import static io.spsync.testkit.store.Samples.scanned;
import static io.spsync.testkit.store.Samples.stored;
import static io.spsync.testkit.store.Samples.tag;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Write;
import io.spsync.sandbox.SampleCompany;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.Strict;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import io.spsync.testkit.warehouse.WarehouseFixture;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabricksTest {
    private final FakeDatabricks fake = new FakeDatabricks(new StandInEngine());

    @AutoClose
    private final WarehouseFixture store = TestDatabricks.on(fake);

    private static Destination open(Map<String, String> options) {
        return new DatabricksFactory().open(WarehouseFixture.settings(options, false, WarehouseFixture.NO_WAITS));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theWorkspacesIdServesOnAnAccountsHostAndDoesNoHarmOnItsOwn(boolean accountWide) {
        fake.workspaceId = Optional.of("123").filter(id -> accountWide);
        Map<String, String> options = new HashMap<>(fake.options(FakeDatabricks.CLIENT));
        options.merge("connection", "&o=123", String::concat);

        try (Destination destination = open(options)) {
            destination.evolve(ITEMS);
            assertThat(destination.describe("items")).isPresent();
        }
    }

    @Test
    void aTokenThatLacksAScopeIsToldAllThree() {
        fake.injectedFaults.answer(
                asked -> asked.path().contains("unity-catalog"),
                Answer.of(
                        403,
                        Strict.object()
                                .put("message", "Provided access token does not have required scopes: unity-catalog")));

        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> store.open().describe("items"))
                        .remedy())
                .contains("sql, unity-catalog and files");
    }

    @Test
    void aRunSendsFewStatementsAndLeavesNoFile() {
        try (Rig rig = new Rig(store).oneThread()) {
            SampleCompany company = rig.useSampleCompany();
            rig.run();
            fake.statements.run.clear();
            rig.run();
            assertThat(fake.statements.run).as("idle").hasSizeLessThan(85);

            company.applyDaysEdits();
            fake.statements.run.clear();
            rig.run();
            assertThat(fake.statements.run).as("a day's edits").hasSizeLessThan(170);
            assertThat(fake.files()).isEmpty();
        }
    }

    @Test
    void theListsOfACombinedTableShareItsStatements() {
        try (Rig rig = new Rig(store)) {
            new TemplateSites(rig, 30).configure(config -> config.list("Risks"));
            String table = store.client().table(TemplateSites.RISKS);
            rig.run();
            assertThat(fake.statements.run)
                    .filteredOn(sql -> sql.startsWith("MERGE INTO " + table))
                    .hasSizeLessThan(10);
            fake.statements.run.clear();

            rig.oneThread().run();

            assertThat(fake.statements.run)
                    .as("idle")
                    .filteredOn(sql -> sql.contains(table))
                    .hasSizeLessThan(5);
        }
    }

    @Test
    void addedChangedAndDeletedItemsAreOneMerge() {
        try (Rig rig = new Rig(store)) {
            SpList notes = rig.site().addList("Notes");
            notes.add(Values.title("one"));
            notes.add(Values.title("two"));
            rig.run();
            notes.edit(1, Values.title("changed"));
            notes.delete(2);
            notes.add(Values.title("three"));
            fake.statements.run.clear();

            rig.run();

            String merge = "MERGE INTO " + store.client().table("sales_notes");
            assertThat(fake.statements.run)
                    .filteredOn(sql -> sql.startsWith(merge))
                    .hasSize(1);
            assertThat(rig.liveIds("sales_notes")).containsExactly(1, 3);
        }
    }

    @Test
    void aServicePrincipalSignsInAndWrongSecretsAreNotShown() {
        try (Destination good = open(fake.options(FakeDatabricks.CLIENT))) {
            assertThat(good.describe("items")).isEmpty();
        }
        for (String login : List.of("client-id:wr0ng", "token:wr0ng")) {
            try (Destination bad = open(fake.options(login))) {
                assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> bad.describe("items")))
                        .hasMessageContaining("token")
                        .hasMessageNotContaining("wr0ng");
            }
        }
    }

    @Test
    void aMissingCatalogIsNoEmptyStore() {
        Map<String, String> options = new HashMap<>(fake.options(FakeDatabricks.CLIENT));
        options.put("databricks_catalog", "mian");
        try (Destination destination = open(options)) {
            assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.describe("items")))
                    .hasMessageContaining("'mian' does not exist");
        }
    }

    @Test
    void aMergeThatCollidedIsRunAgain() {
        Destination destination = openWith(store, ITEMS);
        fake.statements.errors.add("[DELTA_CONCURRENT_APPEND] ConcurrentAppendException: Files were added.");

        commit(destination, Write.upsert(ITEMS, items(1, 2, "a")));

        assertThat(stored(store, ITEMS)).isEqualTo(items(1, 2, "a"));
    }

    @Test
    void aMergeWhoseReplyIsLostIsNotRepeatedAndLosesItsFile() {
        Destination destination = openWith(store, ITEMS);
        fake.injectedFaults.loseReply(asked -> asked.text().contains("MERGE"));

        failure(ErrorCode.DESTINATION_UNAVAILABLE, () -> commit(destination, Write.upsert(ITEMS, items(1, 2, "a"))));

        assertThat(fake.statements.run)
                .filteredOn(sql -> sql.startsWith("MERGE"))
                .hasSize(1);
        assertThat(fake.files()).isEmpty();
    }

    @Test
    void aStatementThatNeverEndsIsCancelled() {
        fake.statements.stuck = true;

        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> store.open().state("")))
                .hasMessageContaining("30 minutes");

        assertThat(fake.cancelled).hasSize(1);
    }

    @Test
    void aResultThatIsTooLargeIsReadInSmallerPagesAndAnOversizedRowIsRefused() {
        Destination destination = openWith(store, TAGS);
        List<Row> rows =
                LongStream.range(0, 30).mapToObj(n -> tag(n / 4, n % 4, "t")).toList();
        commit(destination, Write.upsert(TAGS, rows));

        fake.statements.errors.add("Inline byte limit exceeded. The result may take at most 26214400 bytes.");
        assertThat(scanned(destination, TAGS)).isEqualTo(rows);
        fake.statements.resultBytes = 50;
        assertThat(scanned(destination, TAGS)).isEqualTo(rows);
        fake.statements.resultBytes = 5;
        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> scanned(destination, TAGS)))
                .hasMessageContaining("16 MiB");
    }

    @Test
    void stateTooLargeForAParameterGoesThroughTheVolume() {
        saveState(store.open(), "k", 0, "v".repeat(2 << 20));

        assertThat(fake.statements.run).last().asString().contains("json.`/Volumes/");
        assertThat(store.open().state("k").get(0).value()).hasSize(2 << 20);
    }

    @Test
    void onlyOldFilesOfOursAreClearedAway() throws IOException {
        commit(openWith(store, ITEMS), Write.upsert(ITEMS, items(1, 1, "a")));
        String young = "spsync-" + new UUID(1, 1) + ".json";
        Files.createFile(fake.volume.resolve(young));
        for (String old : List.of("theirs.json", "spsync-" + new UUID(2, 2) + ".json")) {
            assertThat(Files.createFile(fake.volume.resolve(old)).toFile().setLastModified(1000))
                    .isTrue();
        }

        commit(store.open(), Write.upsert(ITEMS, items(1, 1, "b")));

        assertThat(fake.files()).extracting(File::getName).containsExactlyInAnyOrder(young, "theirs.json");
    }
}

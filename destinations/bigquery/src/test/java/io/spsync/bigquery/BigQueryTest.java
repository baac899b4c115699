package io.spsync.bigquery;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.saveState;
import static io.spsync.testkit.store.Samples.stored;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.TableRole;
import io.spsync.core.destination.Write;
import io.spsync.sandbox.SampleCompany;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.warehouse.WarehouseFixture;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BigQueryTest {
    private static final List<Row> MANY = items(1, 100, "x".repeat(3000));

    private final FakeBigQuery fake = new FakeBigQuery();

    @AutoClose
    private final WarehouseFixture store = TestBigQuery.on(fake);

    private Destination open(String key, String value) {
        Map<String, String> options = new HashMap<>(fake.options());
        options.put(key, value);
        return new BigQueryFactory().open(WarehouseFixture.settings(options, false, WarehouseFixture.NO_WAITS));
    }

    @Test
    void aRunSendsFewJobsAndASmallOneLoadsNothing() {
        try (Rig rig = new Rig(store).oneThread()) {
            SampleCompany company = rig.useSampleCompany();
            rig.run();
            fake.jobsRun.clear();
            rig.run();
            assertThat(fake.jobsRun).as("idle").hasSizeLessThan(63);

            company.applyDaysEdits();
            fake.jobsRun.clear();
            rig.run();
            assertThat(fake.jobsRun).as("a day's edits").hasSizeLessThan(136);
            assertThat(fake.jobsRun).doesNotContain("LOAD");
        }
    }

    @Test
    void manyRowsAreLoadedIntoAStagingTableThatGoesAfterwardsEvenOnFailure() {
        Destination destination = openWith(store, ITEMS);

        commit(destination, Write.upsert(ITEMS, MANY));
        fake.jobErrors.add(new ApiError(403, "quotaExceeded", "Quota exceeded: load jobs per day."));
        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> commit(destination, Write.upsert(ITEMS, MANY))))
                .hasMessageContaining("quota raised");

        assertThat(fake.jobsRun).extracting(sql -> sql.split(" ")[0]).containsExactly("LOAD", "MERGE", "LOAD");
        assertThat(store.tables()).containsExactly("items");
    }

    @Test
    void aJobWhoseReplyIsLostRunsOnce() {
        Destination destination = openWith(store, ITEMS);
        saveState(destination, "k", 0, "first");
        fake.injectedFaults.loseReply(asked -> asked.method().equals("PUT"));
        fake.injectedFaults.loseReply(asked -> asked.text().contains("state conflict"));

        destination.commit(new Batch(List.of(Write.upsert(ITEMS, MANY)), List.of(new StateChange("k", 1, "second"))));

        assertThat(fake.injectedFaults.allHappened()).isTrue();
        assertThat(destination.state("k")).containsExactly(new StateRecord("k", 2, "second"));
        assertThat(stored(store, ITEMS)).isEqualTo(MANY);
    }

    @Test
    void aJobThatIsNotFoundAtFirstIsAskedForAgain() {
        Destination destination = openWith(store, ITEMS);
        fake.injectedFaults.loseReply(asked -> asked.text().contains("MERGE"));
        fake.injectedFaults.answer(
                asked -> asked.path().contains("/jobs/"),
                new ApiError(404, "notFound", "Not found: Job acme-bi:europe-west3.spsync_1").answer());

        commit(destination, Write.upsert(ITEMS, items(1, 2, "a")));

        assertThat(fake.injectedFaults.allHappened()).isTrue();
        assertThat(fake.jobsRun).filteredOn(sql -> sql.startsWith("MERGE")).hasSize(1);
    }

    @Test
    void aRowCountThatLagsDoesNotMakeATableEmpty() {
        Destination destination = openWith(store, ITEMS);
        fake.countsLag = true;
        assertThat(destination.describe("items").orElseThrow().empty()).isTrue();

        commit(destination, Write.upsert(ITEMS, items(1, 2, "a")));

        assertThat(destination.describe("items").orElseThrow().empty()).isFalse();
    }

    @Test
    void rateLimitsCollisionsAndAStaleEtagAreWaitedOut() {
        Destination destination = openWith(store, ITEMS.select(List.of()));
        fake.injectedFaults.answer(
                asked -> asked.method().equals("PATCH"), new ApiError(403, "rateLimitExceeded", "Slow down.").answer());
        fake.injectedFaults.answer(
                asked -> asked.method().equals("PATCH"), new ApiError(412, "failedPrecondition", "Stale.").answer());
        fake.jobErrors.add(
                new ApiError(400, "invalidQuery", "Could not serialize access to table due to concurrent update"));
        fake.jobErrors.add(new ApiError(403, "jobRateLimitExceeded", "Too many DML statements."));
        fake.jobErrors.add(new ApiError(400, "jobBackendError", "Retrying the job may solve the problem."));

        destination.evolve(ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 2, "a")));

        assertThat(stored(store, ITEMS)).isEqualTo(items(1, 2, "a"));
    }

    @Test
    void usersAreMergedInATransactionThatCollidesWithAnyOther() {
        Table users = new Table(
                TableRole.USERS_TABLE,
                List.of(ITEMS.columns().get(0), new Column("login", DataType.TEXT, Column.Constraint.UNIQUE)),
                1);

        commit(openWith(store, users), Write.upsert(users, List.of(Row.of(1L, "ana"))));

        assertThat(fake.jobsRun).last().asString().startsWith("BEGIN TRANSACTION");
        assertThat(store.rows(StateRecord.TABLE))
                .extracting(row -> row.id("revision"))
                .containsExactly(2L);
    }

    @Test
    void aJobThatNeverEndsIsCancelled() {
        Destination destination = openWith(store, ITEMS);
        fake.stuck = true;

        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.state("")))
                .hasMessageContaining("30 minutes");

        assertThat(fake.cancelled).hasSize(1);
    }

    @Test
    void aMissingPrivilegeOrARevokedKeyNamesItsRemedy() {
        fake.injectedFaults.answer(
                asked -> asked.path().equals("/token"), Answer.of(400, "{\"error\": \"invalid_grant\"}"));
        fake.injectedFaults.answer(
                asked -> asked.method().equals("GET"),
                new ApiError(403, "accessDenied", "Access Denied: Table").answer());
        Destination destination = store.open();

        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.describe("items")))
                .hasMessageContaining("invalid_grant");
        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.describe("items")))
                .hasMessageContainingAll("Access Denied", "docs/destinations/bigquery.md");
    }

    @Test
    void aKeyFileSavedByWindowsWorksAndABrokenKeyIsNotShown(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("key.json"), fake.options().get("credentials"), StandardCharsets.UTF_16);

        try (Destination destination = open("credentials", file.toString())) {
            assertThat(destination.describe("items")).isEmpty();
        }
        for (String broken : List.of("{\"private_key\": \"s3cret", "s3cret.json", "{\"type\": \"s3cret\"}")) {
            assertThat(failure(ErrorCode.CONFIG, () -> open("credentials", broken)))
                    .hasMessageNotContaining("s3cret");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bigquery://acme-bi/sales?location=EU&credentials_path=key.json",
                "jdbc:bigquery://https://www.googleapis.com/bigquery/v2:443;ProjectId=acme-bi;DefaultDataset=sales;Location=EU;OAuthType=0;OAuthServiceAcctEmail=a@example.invalid;OAuthPvtKeyPath=key.json;"
            })
    void eachPastedFormIsRead(String connection) {
        assertThat(BigQueryAddress.of(new DestinationSettings(Map.of("connection", connection), Path.of(""), false)))
                .isEqualTo(new BigQueryAddress(
                        "acme-bi",
                        "sales",
                        Optional.of("EU"),
                        Optional.of(new Secret("key.json")),
                        "https://bigquery.googleapis.com"));
    }

    @ParameterizedTest
    @CsvSource({
        "bigquery://Acme BI/sales, project id",
        "bigquery://acme-bi, dataset_name",
        "bigquery://acme-bi/a-b, dataset_name"
    })
    void aConnectionThatCannotWorkIsRefused(String connection, String cause) {
        assertThat(failure(
                        ErrorCode.CONFIG,
                        () -> BigQueryAddress.of(
                                new DestinationSettings(Map.of("connection", connection), Path.of(""), false))))
                .hasMessageContaining(cause);
    }

    @Test
    void theAnalyzerObjectsToAWrongType() {
        Assumptions.assumeTrue(FakeTables.ANALYZER.isPresent(), "ZetaSQL runs under CI=true or -Pzetasql");
        openWith(store, ITEMS);

        assertThatThrownBy(() ->
                        store.client().sql("UPDATE " + store.client().table("items") + " SET hours = '1' WHERE TRUE"))
                .hasMessageContaining("cannot be assigned");
    }
}

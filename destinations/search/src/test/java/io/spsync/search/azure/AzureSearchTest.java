package io.spsync.search.azure;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.keys;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.scanned;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.Credential;
import io.spsync.core.EntraTokens;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Embedding;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.http.RestCall;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.http.LoopbackServer;
import io.spsync.testkit.http.Strict;
import io.spsync.testkit.store.Samples;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.FakeEmbedder;
import io.spsync.testkit.sync.Rig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is particular to the service. */
class AzureSearchTest {
    private final FakeService fake = new FakeService();
    private SearchFixture store;
    private Rig rig;

    @BeforeEach
    void start(@TempDir Path folder) {
        store = SearchFixture.on(fake, folder);
        rig = new Rig(store).oneThread();
    }

    @AfterEach
    void stop() {
        rig.close();
        store.close();
    }

    private SpList projects() {
        SpList list = rig.site().addList("Projects").addColumn("Tags", ColumnSpec.multiChoice("A", "B"));
        list.add(Values.title("Bridge").choices("Tags", "A", "B"));
        return list;
    }

    private JsonNode search(String index, String query) {
        return store.call(RestCall.of("POST", "/indexes/%s/docs/search.post.search", index)
                        .body("application/json", query.getBytes(UTF_8)))
                .path("value");
    }

    @Test
    void aColumnThatAUserAddedKeepsItsValues() {
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 1, "a")));
        ObjectNode definition = store.definition("items");
        definition.withArrayProperty("fields").add(IndexFields.definition(Column.nullable("note", DataType.TEXT)));
        store.define(definition);
        store.call(RestCall.of("POST", "/indexes/items/docs/search.index").json(Strict.parse("""
                {"value": [{"@search.action": "merge", "sp_key": "1", "note": "mine"}]}""")));

        commit(destination, Write.upsert(ITEMS, items(1, 2, "b")));

        assertThat(search("items", "{}").findParents("note"))
                .extracting(document -> document.path("title").asText() + " "
                        + document.path("note").asText())
                .containsExactlyInAnyOrder("b mine", "b null");
        assertThat(destination.describe("items").orElseThrow().columns()).contains("note");
    }

    @Test
    void indexesKeysAndFieldsAreThoseOfTheManual() {
        fake.takesDoubleDashes = true;
        SpList list = projects();
        list.addColumn("Notes", ColumnSpec.richText())
                .addColumn("Budget", ColumnSpec.currency())
                .addColumn("Due", ColumnSpec.date())
                .addColumn("Done", ColumnSpec.yesNo())
                .addColumn("Parent", ColumnSpec.lookup(list));

        assertThat(Rig.warnings(rig.run())).noneMatch(warning -> warning.contains("The index of"));

        assertThat(store.indexes()).containsExactly("sales-projects", "sales-projects--tags", "sp-users");
        assertThat(search("sales-projects", "{}").findValuesAsText("sp_key")).containsExactly("1");
        assertThat(search("sales-projects--tags", "{}").findValuesAsText("sp_key"))
                .containsExactlyInAnyOrder("1-0", "1-1");
        String groups = "permitted_groups Collection(Edm.String) filterable";
        assertThat(fields("sales-projects"))
                .contains(
                        "title Edm.String searchable filterable sortable facetable",
                        "parent_value Edm.String searchable filterable sortable facetable",
                        "notes Edm.String searchable",
                        "budget Edm.Double filterable sortable",
                        "due Edm.DateTimeOffset filterable sortable",
                        "done Edm.Boolean filterable",
                        "parent_id Edm.Int64 filterable",
                        "sp_author_id Edm.String filterable",
                        groups);
        assertThat(fields("sales-projects--tags"))
                .contains("sp_item_id Edm.Int64 filterable", "ordinal Edm.Int64 filterable sortable", groups);
        assertThat(fields("sp-users")).doesNotContain(groups);
    }

    private List<String> fields(String index) {
        return store.definition(index)
                .path("fields")
                .valueStream()
                .map(field ->
                        field.path("name").asText() + " " + field.path("type").asText() + " "
                                + Stream.of("searchable", "filterable", "sortable", "facetable")
                                        .filter(flag -> field.path(flag).asBoolean(true))
                                        .collect(Collectors.joining(" ")))
                .toList();
    }

    @Test
    void aRefusedNameFallsBackWithAWarningAndIsKept() {
        SpList list = projects();
        assertThat(Rig.warnings(rig.run())).anyMatch(warning -> warning.contains("is sales-projects-tags,"));

        fake.takesDoubleDashes = true;
        list.edit(1, Values.of().choices("Tags", "B"));
        rig.site().addList("ProjectsTags").add(Values.title("Rival"));
        assertThat(Rig.warnings(rig.run())).anyMatch(warning -> warning.contains("another index has the name"));

        assertThat(store.indexes()).hasSize(4).noneMatch(index -> index.contains("--"));
        assertThat(search("sales-projects-tags", "{}").findValuesAsText("value"))
                .containsExactly("B");
        try (Destination stored = store.openReadOnly()) {
            assertThat(stored.queryNames().orElseThrow().table("sales_projects__tags"))
                    .isEqualTo("sales-projects-tags");
        }
        rig.assertVerifies();
    }

    @Test
    void aFallbackLeavesSomeoneElsesIndexAlone() {
        store.createForeignTable("sales_projects_tags");
        projects();
        rig.run();
        assertThat(store.indexes()).anyMatch(index -> index.matches("sales-projects-tags-[0-9a-f]{8}"));
        assertThat(search("sales-projects-tags", "{}").findValuesAsText("note")).containsExactly("mine");
        rig.assertVerifies();
    }

    @Test
    void aListPastAQuotaGetsNoIndexAndDiscoverSaysSo() {
        projects();
        fake.maxIndexes = 2;
        assertThat(rig.discover().lists().get(0).failure()).hasMessageContaining("limit of 2 indexes");
        assertThat(rig.failingRun()).hasMessageContaining("limit of 2 indexes");
        fake.maxIndexes = 3;
        fake.maxFields = 13;
        assertThat(rig.failingRun()).hasMessageContainingAll("14 fields", "limit of 13", "exclude_columns");
        assertThat(store.indexes()).containsExactly("sp-users");
        fake.maxFields = 14;
        assertThat(rig.run().lists().get(0).added()).isEqualTo(1);
    }

    @Test
    void formerIndexesAreErasedAndResetWithTheirList() {
        SpList list = projects().addColumn("Budget", ColumnSpec.number()).addColumn("Account", ColumnSpec.text());
        list.edit(1, Values.of().number("Budget", 5).text("Account", "NO12\0"));
        rig.run();
        list.retypeColumn("Budget", ColumnSpec.currency());
        rig.run();
        list.retypeColumn("Account", ColumnSpec.richText());
        rig.run();
        assertThat(store.indexes()).contains("sales-projects", "sales-projects-v2", "sales-projects-v3");
        assertThat(rig.rows("sp_sync_issues"))
                .extracting(row -> row.text("table_name"))
                .containsExactly("sales_projects_v3");
        rig.assertVerifies();

        rig.configure(config -> config.excluding("Account")).run();
        assertThat(List.of("sales_projects", "sales_projects_v2", "sales_projects_v3"))
                .allMatch(table -> rig.row(table, 1).get("account") == null);

        rig.reset("Projects");
        assertThat(store.indexes()).containsExactly("sp-users");
    }

    @Test
    void aDeletedItemLeavesAFormerIndexToo() {
        SpList list = projects().addColumn("Budget", ColumnSpec.number());
        int early = list.add(Values.title("Deleted before the fork"));
        int late = list.add(Values.title("Deleted after it"));
        rig.run();
        list.delete(early);
        list.retypeColumn("Budget", ColumnSpec.currency());
        rig.run();
        assertThat(rig.liveIds("sales_projects")).containsExactly(1, late);
        list.delete(late);
        rig.run();
        assertThat(rig.liveIds("sales_projects")).containsExactly(1);
    }

    @Test
    void aForkKeepsTheOldHistoryWhichFollowsDeletesExclusionsAndReset() {
        SpList list = projects().addColumn("Budget", ColumnSpec.number()).addColumn("Gone", ColumnSpec.text());
        list.edit(1, Values.of().number("Budget", 5).text("Gone", "only in the copy"));
        int deleted = list.add(Values.title("Deleted before the fork"));
        rig.configure(Config::withHistory).run();
        list.removeColumn("Gone").retypeColumn("Budget", ColumnSpec.currency()).delete(deleted);

        assertThat(Rig.warnings(rig.run()))
                .anyMatch(warning -> warning.contains("versions go to sales_projects_v2__history"))
                .noneMatch(warning -> warning.contains("dropped"));
        assertThat(rig.rows("sales_projects__history"))
                .map(row -> row.text("gone"))
                .containsExactly(null, "only in the copy");
        assertThat(rig.rows("sales_projects_v2__history")).hasSize(2);
        rig.assertVerifies();

        rig.configure(config -> config.excluding("Budget").withHistory()).run();
        assertThat(rig.rows("sales_projects__history"))
                .map(row -> row.get("budget"))
                .containsOnlyNulls();
        rig.reset("Projects");
        assertThat(store.indexes()).containsExactly("sp-users");
    }

    @Test
    void aFreshIndexGetsItsVectorsToo() {
        FakeEmbedder embedder = new FakeEmbedder();
        SpList list = projects().addColumn("Budget", ColumnSpec.number());
        rig.embedWith(embedder)
                .use(Config.of(rig.site()).embedding("a", "Title").replication())
                .run();
        list.retypeColumn("Budget", ColumnSpec.currency());
        rig.run();
        assertThat(rig.row("sales_projects_v2", 1).get("sp_embedding")).isEqualTo(embedder.vectorOf("Bridge"));
    }

    @Test
    void anItemWrittenByARunThatFailedAndThenDeletedDoesNotComeBack() {
        SpList list = projects();
        rig.run();
        fake.delay = Duration.ofSeconds(20);
        int doomed = list.add(Values.title("Doomed").choices("Tags", "A"));
        fake.trouble = key -> key.equals(doomed + "-0") ? 400 : 0;
        assertThat(rig.failingRun()).hasMessageContaining("Key " + doomed + "-0: 400");

        fake.trouble = key -> 0;
        list.delete(doomed);
        rig.run();
        fake.time.sleep(Duration.ofHours(1));
        assertThat(rig.liveIds("sales_projects")).containsExactly(1);

        int before = fake.time.sleeps().size();
        rig.run();
        assertThat(fake.time.sleeps()).as("an idle run waits for nothing").hasSize(before);
    }

    @Test
    void onlyDocumentsThatWerePutOffAreSentAgainAndNotForEver() {
        Destination destination = openWith(store, ITEMS);
        List<String> tried = new CopyOnWriteArrayList<>();
        fake.trouble = key -> tried.add(key) && key.equals("2") && tried.size() < 5 ? 503 : 0;
        commit(destination, Write.upsert(ITEMS, items(1, 3, "a")));
        assertThat(tried).containsExactlyInAnyOrder("1", "2", "2", "2", "3");
        assertThat(scanned(destination, ITEMS)).isEqualTo(items(1, 3, "a"));

        fake.trouble = key -> 422;
        assertThat(failure(
                        ErrorCode.DESTINATION_UNAVAILABLE, () -> commit(destination, Write.delete(ITEMS, keys(3, 3)))))
                .hasMessageContaining("Key 3: 422");
    }

    @Test
    void aWriteThatNeverShowsDoesNotMoveTheState() {
        Destination destination = openWith(store, ITEMS);
        fake.delay = Duration.ofHours(1);
        Batch batch = new Batch(List.of(Write.upsert(ITEMS, items(1, 1, "a"))), List.of(new StateChange("k", 0, "v")));
        failure(ErrorCode.DESTINATION_UNAVAILABLE, () -> destination.commit(batch));
        assertThat(destination.state("")).isEmpty();
    }

    @Test
    void requestsAreBoundedInBytes() {
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 6, "x".repeat(3 << 20))));
        assertThat(scanned(destination, ITEMS.select(List.of()))).isEqualTo(keys(1, 6));
        Write huge = Write.upsert(ITEMS, items(7, 7, "x".repeat(16 << 20)));
        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> commit(destination, huge)))
                .hasMessageContaining("document 7");
    }

    @Test
    void aScanGoesPastAHundredThousandDocuments() {
        Table ids = ITEMS.select(List.of());
        Destination destination = openWith(store, ids);
        fake.delay = Duration.ZERO;
        commit(destination, Write.upsert(ids, keys(1, 101_500)));
        List<Row> rows = scanned(destination, ids);
        assertThat(List.of(rows.size(), new HashSet<>(rows).size())).containsOnly(101_500);
    }

    @Test
    void aNewFieldKeepsWhatTheUserAddedAndATrimmedVectorQueryWorks() {
        Destination destination = openWith(store, ITEMS);
        ObjectNode tuned = store.definition("items");
        tuned.putArray("scoringProfiles").addObject().put("name", "mine");
        store.define(tuned);
        Table table = new Table(
                "items",
                List.of(ITEMS.columns().get(0), Column.vector("sp_embedding", 2), Column.strings("permitted_groups")),
                1);
        destination.evolve(table);
        commit(
                destination,
                Write.upsert(
                        table,
                        List.of(
                                Row.of(1L, Embedding.of(0, 1), List.of("staff")),
                                Row.of(2L, Embedding.of(1, 0), List.of("board")),
                                Row.of(3L, Embedding.of(0.8f, 0.6f), List.of("staff")),
                                Row.of(4L, Embedding.of(1, 0), null))));

        assertThat(store.definition("items").at("/scoringProfiles/0/name").asText())
                .isEqualTo("mine");
        assertThat(search("items", """
                {"filter": "permitted_groups/any(g: search.in(g, 'staff|sales', '|'))",
                 "vectorQueries": [{"kind": "vector", "fields": "sp_embedding", "k": 5, "vector": [1, 0]}]}
                """).findValuesAsText("sp_key")).containsExactly("3", "1");
    }

    @Test
    void withoutAKeyItSignsInAndAWrongKeyIsNeverShown() {
        EntraTokens entra = service -> Credential.fixed(
                new Secret(service == EntraTokens.Service.AZURE_SEARCH ? FakeService.TOKEN : "other"), "app");
        store.open(Map.of("connection", store.url() + "/indexes/"), false, entra)
                .evolve(ITEMS);
        assertThat(store.indexes()).containsExactly("items");

        Destination wrong = store.open(Map.of("connection", store.url(), "api_key", "hunter2"), false, entra);
        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> wrong.describe("items")))
                .hasMessageContaining("admin key")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void oneServicesStateIsRefusedForAnother() {
        try (LoopbackServer other = new LoopbackServer(new FakeService())) {
            Map<String, String> options = Map.of("connection", other.url(), "api_key", FakeService.KEY);
            store.open(options, false, EntraTokens.NONE)
                    .tryLock("only tried")
                    .orElseThrow()
                    .close();
            Samples.saveState(store.open(), "k", 0, "v");
            assertThat(failure(ErrorCode.CONFIG, () -> store.open(options, false, EntraTokens.NONE)))
                    .hasMessageContaining("belongs to " + store.url());
        }
    }
}

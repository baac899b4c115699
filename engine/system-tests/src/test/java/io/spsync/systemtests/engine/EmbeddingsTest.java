package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Embedding;
import io.spsync.engine.RunOptions;
import io.spsync.engine.VerifyReport;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.FileTree;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.FakeEmbedder;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.UsesRig;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddingsTest implements UsesRig {
    private static final String TABLE = "sales_projects";

    private final FakeEmbedder embedder = new FakeEmbedder();
    private final MemoryStore store = new MemoryStore(MemoryStore.SEARCH);

    @Override
    public StoreFixture newStore() {
        return store;
    }

    @Test
    void aLookupsNewTextIsEmbeddedAgainAlsoInAChildTable(Rig rig) {
        SpList clients = rig.site().addList("Clients");
        int acme = clients.add(Values.title("Acme"));
        int other = clients.add(Values.title("Other"));
        SpList projects = projects(rig)
                .addColumn("Client", ColumnSpec.lookup(clients))
                .addColumn("Partners", ColumnSpec.multiLookup(clients));
        projects.add(Values.title("a").lookup("Client", acme));
        projects.add(Values.title("b").lookup("Partners", other, acme));
        projects.add(Values.title("c").lookup("Client", other));
        embed(rig, "Client", "Partners").run();
        assertThat(embedder.drain()).containsExactly("Acme", "Other\nAcme", "Other");
        assertThat(store.columns("sales_clients")).doesNotContain("sp_embedding");

        clients.edit(acme, Values.title("Acme Group"));
        rig.run();

        assertThat(embedder.drain()).containsExactly("Acme Group", "Other\nAcme Group");
        rig.assertVerifies();
    }

    @Test
    void anOutageHoldsNoRowBackAndALaterRunPaysOnlyWhatIsOwed(Rig rig) {
        SpList projects = projects(rig, "a", "b", "c", "d", "e");
        embedder.goDownAfter(1);

        SyncException failure = embed(rig, "Title").failingRun();

        assertThat(failure.code()).isEqualTo(ErrorCode.EMBEDDING);
        assertThat(failure.problem()).contains("rows are copied", "3 items", "The provider is down");
        assertThat(rig.liveIds(TABLE)).hasSize(5);
        assertThat(embedder.drain()).containsExactly("a", "b");

        projects.delete(1);
        projects.edit(2, Values.title("B"));
        assertThat(rig.failingRun().problem()).contains("4 items");
        assertThat(vectors(rig)).isEmpty();

        embedder.recover();
        assertThat(rig.run().lists().get(0).changed()).isEqualTo(4);
        assertThat(embedder.drain()).containsExactly("B", "c", "d", "e");
        rig.assertVerifies();
    }

    @Test
    void aModelThatDoesNotAnswerCostsNoStoredVector(Rig rig) {
        projects(rig, "a");
        embed(rig, "Title").run();
        embedder.goDownAfter(0);

        rig.configure(config -> config.embedding("mistyped", "Title")).failingRun();
        embed(rig, "Title").run();

        assertThat(embedder.drain()).containsExactly("a");
        rig.assertVerifies();
    }

    @Test
    void anotherModelOfTheSameSizeEmbedsAgainAndNeverMixesWithTheOld(Rig rig) {
        projects(rig, "a", "b", "c");
        embed(rig, "Title").run();
        embedder.goDownAfter(1);
        rig.configure(config -> config.embedding("other", "Title"));
        assertThat(rig.discover().lists().get(0).changes())
                .containsExactly("Embed the items again, from Title with other.");

        rig.failingRun();

        assertThat(vectors(rig)).hasSize(2);
        assertThat(store.columns(TABLE)).doesNotContain("sp_embedding_v2");
    }

    @Test
    void anotherSizeBehindTheSameNameIsNoticed(Rig rig) {
        SpList projects = projects(rig, "a", "b");
        embed(rig, "Title").run();
        embedder.resize(8);
        projects.edit(2, Values.title("c"));

        assertThat(Rig.warnings(rig.run())).anyMatch(warning -> warning.contains("Query sp_embedding_v2"));

        assertThat(rig.rows(TABLE))
                .extracting(row -> row.get("sp_embedding_v2"))
                .containsExactly(embedder.vectorOf("a"), embedder.vectorOf("c"));
        assertThat(vectors(rig)).isEmpty();
    }

    @Test
    void anExcludedColumnsTextLeavesTheVectorsEvenWhileTheProviderIsDown(Rig rig) {
        SpList projects = projects(rig, "a", "b").addColumn("Secret", ColumnSpec.text());
        projects.edit(2, Values.of().text("Secret", "merger"));
        embed(rig, "Title", "Secret").run();
        embedder.goDownAfter(0);

        rig.configure(config -> config.excluding("Secret").embedding("m", "Title", "Secret"))
                .failingRun();
        assertThat(vectors(rig)).containsExactly(embedder.vectorOf("a"));

        embedder.recover();
        rig.run();
        assertThat(embedder.drain()).containsExactly("a", "b\nmerger", "b");
    }

    @Test
    void aMistypedColumnCostsNoVectorAndSendsNoText(Rig rig) {
        SpList projects = projects(rig, "a").addColumn("Summary", ColumnSpec.text());
        projects.edit(1, Values.of().text("Summary", "long"));
        rig.site().addList("Clients").addColumn("Notes", ColumnSpec.text());
        embed(rig, "Summary").run();
        embedder.drain();
        projects.add(Values.of().text("Summary", "new"));

        for (int run = 0; run < 2; run++) {
            assertThat(embed(rig, "Sumary").failingRun()).hasMessageContaining("Did you mean 'Summary'?");
        }
        assertThat(rig.liveIds(TABLE)).containsExactly(1, 2);
        assertThat(vectors(rig)).containsExactly(embedder.vectorOf("long"));
        assertThat(embedder.drain()).isEmpty();

        embed(rig, "Summary").run();
        assertThat(embedder.drain()).containsExactly("new");

        embed(rig, "Notes").run();
        assertThat(vectors(rig)).as("another list's column is no typo").isEmpty();
    }

    @Test
    void aMistypedColumnHoldsBackNoExclusion(Rig rig) {
        projects(rig, "a")
                .addColumn("Secret", ColumnSpec.text())
                .edit(1, Values.of().text("Secret", "merger"));
        embed(rig, "Title", "Secret").run();
        rig.configure(config -> config.excluding("Secret").embedding("m", "Titel"))
                .failingRun();
        assertThat(vectors(rig)).isEmpty();
    }

    @Test
    void turningItOffErasesTheVectorsAndResetForgetsThem(Rig rig) {
        projects(rig, "a");
        embed(rig, "Title").run();
        rig.configure(config -> config);
        assertThat(rig.discover().lists().get(0).changes())
                .anyMatch(change -> change.startsWith("Erase the embeddings"));
        assertThat(rig.verify().lists().get(0).differences()).isOne();

        rig.run();

        assertThat(vectors(rig)).isEmpty();
        rig.assertVerifies();
        rig.reset("Projects");
        assertThat(store.open().state("embeddings/")).isEmpty();
    }

    @Test
    void verifyFindsAMissingOrStaleEmbeddingWithoutTheProviderAndRepairMendsIt(Rig rig) {
        projects(rig, "a", "b", "c");
        embed(rig, "Title").run();
        store.setCell(TABLE, StoredRow.of("sp_item_id", 1L), "sp_embedding", null);
        store.setCell(TABLE, StoredRow.of("sp_item_id", 2L), "sp_embedding_hash", "other");
        embedder.drain();
        embedder.goDownAfter(0);

        assertThat(rig.verify().lists().get(0).examples())
                .extracting(VerifyReport.Difference::detail)
                .containsExactly("its embedding is missing", "its embedding is out of date");

        embedder.recover();
        assertThat(rig.repair().lists().get(0).repaired()).isEqualTo(2);
        assertThat(embedder.drain()).containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sp_embedding", "sp_embedding_hash", ""})
    void aDroppedColumnOrTableIsRebuilt(String column, Rig rig) {
        projects(rig, "a");
        embed(rig, "Title").run();
        if (column.isEmpty()) {
            store.dropTable(TABLE);
        } else {
            store.dropColumn(TABLE, column);
        }

        rig.run();

        assertThat(vectors(rig)).containsExactly(embedder.vectorOf("a"));
        rig.assertVerifies();
    }

    @Test
    void whatIsCutOrCannotBeEmbeddedIsToldOf(Rig rig) {
        SpList projects = projects(rig)
                .addColumn("Notes", "Remarks", ColumnSpec.richText())
                .addColumn("Hours", ColumnSpec.number());
        projects.add(Values.title("a").text("Notes", "<div><p>&#160;&#8203;</p></div>"));
        projects.add(Values.title("b").text("Notes", "x".repeat(FakeEmbedder.LIMIT + 1)));

        assertThat(String.join(
                        "\n",
                        Rig.warnings(embed(rig, "remarks", "Hours", "Sumary").run())))
                .contains(
                        "1 item is past the model's limit",
                        "(id 2)",
                        "'Hours' in embedding.columns holds no text",
                        "'Sumary'");
        assertThat(embedder.drain()).hasSize(1);

        projects.retitleColumn("Notes", "Comments");
        rig.run();
        assertThat(embedder.drain()).isEmpty();
        assertThat(vectors(rig)).hasSize(1);
    }

    @Test
    void aVectorTooLongForTheDestinationIsRefusedWithARemedy(Rig rig) {
        projects(rig, "a");
        embedder.resize(5000);

        assertThat(embed(rig, "Title").failingRun()).hasMessageContainingAll("5000", "4096", "embedding.dimensions");
        assertThat(rig.liveIds(TABLE)).hasSize(1);
    }

    @Test
    void aFilesNameCanBeEmbeddedAndAnIdleRunWritesOnlyItsPositionAndTimes(Rig rig) {
        rig.site().addLibrary("Docs", "Docs").files().addFile(FileTree.TOP, "Bid.docx", 10);
        embed(rig, "file_name").run();
        List<MemoryStore.Mutation> mutations = new ArrayList<>();
        store.beforeEachMutation(mutations::add);

        rig.run();

        assertThat(embedder.drain()).containsExactly("Bid.docx");
        assertThat(mutations)
                .extracting(MemoryStore.Mutation::table)
                .containsExactly("sp_sync_state", "sp_sites", "sp_lists");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunStoppedAtAnyWriteIsMendedByTheNext(boolean modelChanges, Rig rig) {
        SpList projects = projects(rig, "a", "b", "c");
        embed(rig.oneThread(), "Title").run();
        AtomicInteger writesLeft = new AtomicInteger();
        int step = 0;
        do {
            projects.edit(1, Values.title("edit " + step));
            projects.delete(projects.items().get(1).id());
            projects.add(Values.title("new " + step));
            if (modelChanges) {
                embedder.resize(17 + step);
                rig.configure(config -> config.embedding("m" + embedder.dimensions(), "Title"));
            }
            writesLeft.set(step++);
            store.beforeEachMutation(mutation -> {
                if (writesLeft.getAndDecrement() <= 0) {
                    throw new SyncException(ErrorCode.DESTINATION_REFUSED, "Stopped.", "Run again.");
                }
            });
            try {
                rig.attempt(RunOptions.DEFAULT);
            } catch (SyncException beforeAnyList) {
                assertThat(beforeAnyList).hasMessageStartingWith("Stopped.");
            }
            store.beforeEachMutation(mutation -> {});
            rig.run();
            rig.assertVerifies();
        } while (writesLeft.get() < 0);
        assertThat(step).isGreaterThan(8);
        assertThat(rig.rows(TABLE))
                .allMatch(row -> (row.get("sp_deleted_at") == null ? 1 : 0)
                        == row.columns().stream()
                                .filter(column -> row.get(column) instanceof Embedding)
                                .count());
    }

    private Rig embed(Rig rig, String... columns) {
        return rig.embedWith(embedder).configure(config -> config.embedding("m", columns));
    }

    private static SpList projects(Rig rig, String... titles) {
        SpList projects = rig.site().addList("Projects");
        Arrays.stream(titles).forEach(title -> projects.add(Values.title(title)));
        return projects;
    }

    private static List<Object> vectors(Rig rig) {
        return rig.rows(TABLE).stream()
                .flatMap(row -> Stream.ofNullable(row.get("sp_embedding")))
                .toList();
    }
}

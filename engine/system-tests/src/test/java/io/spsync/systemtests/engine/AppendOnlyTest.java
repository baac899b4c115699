package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Table;
import io.spsync.engine.Discovery;
import io.spsync.engine.Engine;
import io.spsync.engine.RunOptions;
import io.spsync.engine.SchemaReport;
import io.spsync.engine.VerifyReport;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.Fault;
import io.spsync.sandbox.FileTree;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.Request;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Switch;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.FakeEmbedder;
import io.spsync.testkit.sync.Rig;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class AppendOnlyTest implements InMemory {
    private static final String LIST = "sales_projects";
    private static final String LOG = "sales_projects__log";
    private static final ColumnSpec APPENDING = ColumnSpec.of(ColumnType.APPEND_ONLY_TEXT);

    @ParameterizedTest
    @EnumSource(Switch.VersionFields.class)
    void eachEntryHasARowAndTheColumnHoldsTheNewest(Switch.VersionFields shape, Rig rig) {
        Principal ana = rig.tenant().addPerson("Ana", "ana@contoso.com");
        SpList list = rig.site().addList("Projects").set(shape).addColumn("Log", APPENDING);
        list.add(Values.title("Bridge").text("Log", "first"));
        Instant first = list.item(1).modified().at();
        rig.time().clock().advance(Duration.ofHours(1));
        list.edit(1, Values.of().text("Log", "second").by(ana));
        list.edit(1, Values.title("Long bridge"));

        assertThat(Rig.warnings(rig.run())).noneMatch(warning -> warning.contains("Log"));

        assertThat(rig.store().columns(LOG)).containsExactly("sp_item_id", "ordinal", "value", "user_id", "added_at");
        assertThat(rig.rows(LOG))
                .map(row ->
                        row.text("value") + " " + rig.user(row.guid("user_id")).text("login") + " "
                                + Duration.between(first, row.timestamp("added_at")))
                .containsExactly("first admin@contoso.com PT0S", "second ana@contoso.com PT1H");
        assertThat(newest(rig)).isEqualTo("second");
        rig.assertVerifies();
    }

    @Test
    void someoneWhomOnlyAnEntryIdentifiesIsResolvedInTheSameRun(Rig rig) {
        Principal ana = rig.tenant().addPerson("Ana", "ana@contoso.com");
        rig.tenant().set(Switch.UserList.FORBIDDEN);
        SpList list =
                rig.site().addList("Projects").addColumn("Log", APPENDING).addColumn("Owner", ColumnSpec.person());
        list.add(Values.title("Bridge").people("Owner", ana));
        list.edit(1, Values.of().text("Log", "first").by(ana));
        list.edit(1, Values.title("Long bridge"));

        rig.run();

        assertThat(rig.user(rig.row(LIST, 1).guid("owner_user_id")).text("login"))
                .isEqualTo("ana@contoso.com");
        rig.assertVerifies();
    }

    @Test
    void aRunReadsAgainForSuchPeopleOnlyOnce(Rig rig) {
        rig.tenant().set(Switch.UserList.FORBIDDEN);
        SpList list =
                rig.site().addList("Projects").addColumn("Log", APPENDING).addColumn("Owner", ColumnSpec.person());
        rig.run();
        // Each attempt's time budget would be longer than the last, and reach more people.
        rig.time().clock().advance(Duration.ofMinutes(10));
        for (int id = 1; id <= 300; id++) {
            Principal owner = rig.tenant().addPerson("Owner " + id, "owner" + id + "@contoso.com");
            list.add(Values.title("Bridge").people("Owner", owner));
            list.edit(id, Values.of().text("Log", "first").by(owner));
            list.edit(id, Values.title("Long bridge"));
        }
        rig.server().beforeRequest(request -> {
            if (asksVersions(request)) {
                rig.time().clock().advance(Duration.ofSeconds(4));
            }
        });

        assertThat(asked(rig)).isEqualTo(100 + 200);
    }

    @Test
    void versionsAreAskedOnlyOfEditedItemsInSuchAListAndOnlyOnce(Rig rig) {
        rig.site().addList("Plain").generate(1, id -> Values.title("a")).edit(1, Values.title("b"));
        SpList list = projects(rig);
        list.add(Values.title("Tunnel").text("Log", "only"));

        assertThat(asked(rig)).isEqualTo(1);
        assertThat(entries(rig)).containsExactly("first", "second", "only");
        assertThat(asked(rig)).isZero();

        list.expireCursors();
        assertThat(asked(rig)).isZero();
        assertThat(newest(rig)).isEqualTo("second");

        list.addColumn("Cost", ColumnSpec.number());
        assertThat(asked(rig)).isEqualTo(1);

        list.edit(2, Values.title("Long tunnel"));
        assertThat(asked(rig)).isEqualTo(1);
        assertThat(rig.row(LIST, 2).text("log")).isEqualTo("only");
        rig.assertVerifies();
    }

    @Test
    void oneReadServesTheHistoryAndEveryLog(Rig rig) {
        projects(rig).addColumn("History", APPENDING).edit(1, Values.of().text("History", "other"));

        assertThat(asked(rig.configure(Config::withHistory))).isEqualTo(1);

        assertThat(rig.rows(LIST + "__history"))
                .map(row -> row.text("log"))
                .containsExactly("first", "second", null, null);
        assertThat(rig.row(LIST + "__history_2", 1).text("value")).isEqualTo("other");
        assertThat(entries(rig)).containsExactly("first", "second");
        rig.assertVerifies();
    }

    @Test
    void aFilesFirstMajorVersionMayFollowDraftsWithEntries(Rig rig) {
        SpList library = rig.site().addLibrary("Projects").addColumn("Log", APPENDING);
        library.publishing().keepDrafts();
        int id = library.files().addFile(FileTree.TOP, "plan.docx", 1);
        library.edit(id, Values.of().text("Log", "drafted"));
        library.edit(id, Values.title("Plan"));
        library.publishing().publish(id);

        rig.run();

        assertThat(entries(rig)).containsExactly("drafted");
        assertThat(newest(rig)).isEqualTo("drafted");
    }

    @Test
    void rowsDoNotWaitForVersionsAndNoOldEntryPassesAsTheNewest(Rig rig) {
        SpList list = projects(rig);
        rig.run();
        list.edit(1, Values.of().text("Log", "third"));
        list.edit(1, Values.title("Closed"));
        rig.server().faults().always(AppendOnlyTest::asksVersions, Fault.error(500, "generalException"));

        assertThat(rig.failingRun().code()).isEqualTo(ErrorCode.SOURCE_UNAVAILABLE);
        assertThat(rig.row(LIST, 1).text("title")).isEqualTo("Closed");
        assertThat(newest(rig)).isNull();
        assertThat(rig.status().get(0).unfinished()).isTrue();

        rig.server().faults().clear();
        rig.run();
        assertThat(newest(rig)).isEqualTo("third");
    }

    @ParameterizedTest
    @ValueSource(ints = {403, 404})
    void versionsThatAreRefusedAreAnIssueUntilTheyAreShown(int status, Rig rig) {
        SpList list = projects(rig);
        rig.server().faults().always(AppendOnlyTest::asksVersions, Fault.error(status, "accessDenied"));
        rig.run();

        assertThat(newest(rig)).isNull();
        assertThat(rig.row("sp_sync_issues", 1).text("table_name")).isEqualTo(LOG);
        assertThat(rig.status().get(0).openIssues()).isEqualTo(1);

        rig.server().faults().clear();
        list.edit(1, Values.title("Closed"));
        rig.run();
        assertThat(newest(rig)).isEqualTo("second");
        assertThat(rig.rows("sp_sync_issues")).isEmpty();
    }

    @Test
    void anEntryGoesWhenSharePointTrimsItsVersion(Rig rig) {
        SpList list = projects(rig);
        list.versions().keep(3);
        rig.run();

        list.edit(1, Values.title("Closed"));
        rig.run();
        assertThat(entries(rig)).containsExactly("second");

        list.edit(1, Values.title("Archived"));
        rig.run();
        assertThat(entries(rig)).isEmpty();
        assertThat(newest(rig)).isNull();
        rig.assertVerifies();
    }

    @Test
    void aDeletedItemKeepsItsEntriesUntilItIsPurgedAndAResetDropsTheTable(Rig rig) {
        SpList list = projects(rig);
        list.add(Values.title("Tunnel").text("Log", "only"));
        rig.run();
        list.delete(1);
        rig.run();
        assertThat(entries(rig)).containsExactly("first", "second", "only");

        rig.configure(Config::hardDeletes).run();
        assertThat(entries(rig)).containsExactly("only");

        list.restore(1);
        list.delete(2);
        rig.run();
        assertThat(entries(rig)).containsExactly("first", "second");
        assertThat(newest(rig)).isEqualTo("second");

        rig.reset("Projects");
        assertThat(rig.store().tables()).doesNotContain(LOG);
    }

    @Test
    void anExcludedColumnIsNeverReadAndComesBackWhole(Rig rig) {
        SpList list = projects(rig);
        assertThat(asked(rig.configure(config -> config.excluding("Log")))).isZero();
        assertThat(rig.store().tables()).doesNotContain(LOG);

        rig.configure(config -> config).run();
        list.edit(1, Values.of().text("Log", "third\0"));
        rig.run();
        assertThat(rig.rows("sp_sync_issues")).anyMatch(row -> LOG.equals(row.text("table_name")));

        assertThat(asked(rig.configure(config -> config.excluding("Log")))).isZero();
        assertThat(rig.store().tables())
                .allSatisfy(table ->
                        assertThat(rig.rows(table).toString()).doesNotContainPattern("\\b(first|second|third)\\b"));

        rig.configure(config -> config).run();
        assertThat(entries(rig)).hasSize(3);
    }

    @Test
    void noEntryNamesItsWriterWhileEditorIsExcluded(Rig rig) {
        Principal ana = rig.tenant().addPerson("Ana", "ana@contoso.com");
        SpList list = projects(rig);
        list.edit(1, Values.of().text("Log", "third").by(ana));
        list.add(Values.title("Tunnel").text("Log", "only"));
        rig.run();
        list.delete(1);
        rig.run();

        rig.configure(config -> config.excluding("Editor")).run();
        list.edit(2, Values.of().text("Log", "more").by(rig.tenant().addPerson("Bo", "bo@contoso.com")));
        rig.run();

        assertThat(rig.rows(LOG)).hasSize(5).allMatch(row -> row.get("user_id") == null);
        assertThat(rig.rows("sp_users").toString()).doesNotContain("bo@contoso.com");
        rig.assertVerifies();
    }

    @Test
    void aColumnThatStartsOrStopsAppendingIsRightInTheNextRun(Rig rig) {
        SpList list = rig.site().addList("Projects").addColumn("Log", ColumnSpec.of(ColumnType.MULTILINE_TEXT));
        list.add(Values.title("Bridge").text("Log", "first"));
        rig.run();

        list.retypeColumn("Log", APPENDING).edit(1, Values.title("Closed"));
        rig.run();
        assertThat(entries(rig)).containsExactly("first");
        assertThat(newest(rig)).isEqualTo("first");

        list.retypeColumn("Log", ColumnSpec.of(ColumnType.MULTILINE_TEXT));
        assertThat(asked(rig)).isZero();
        assertThat(entries(rig)).containsExactly("first");
        assertThat(newest(rig)).isNull();
        rig.assertVerifies();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aColumnMadeAnewGetsAnotherLogAndAnExclusionErasesBoth(boolean forksTables) {
        Capabilities capabilities = MemoryStore.SEARCH.with(new Capabilities.Upkeep(forksTables, forksTables, false));
        try (MemoryStore store = new MemoryStore(capabilities);
                Rig rig = new Rig(store)) {
            SpList list = projects(rig);
            rig.run();
            list.recreateColumn("Log", APPENDING).edit(1, Values.of().text("Log", "anew"));
            rig.run();

            String fork = forksTables ? "sales_projects_v2__log" : LOG + "_v2";
            assertThat(entries(rig)).containsExactly("first", "second");
            assertThat(rig.row(fork, 1).text("value")).isEqualTo("anew");
            rig.assertVerifies();

            rig.configure(config -> config.excluding("Log")).run();
            assertThat(rig.rows(LOG)).isEmpty();
            assertThat(rig.rows(fork)).isEmpty();
        }
    }

    @Test
    void aColumnRemovedWhileVersionsAreReadKeepsItsEntries(Rig rig) {
        SpList list = projects(rig);
        rig.run();
        list.edit(1, Values.of().text("Log", "third"));
        AtomicBoolean removed = new AtomicBoolean();
        rig.server().beforeRequest(request -> {
            if (request.isBatch() && !removed.getAndSet(true)) {
                list.removeColumn("Log");
            }
        });

        rig.run();

        assertThat(removed).isTrue();
        assertThat(entries(rig)).containsExactly("first", "second");
    }

    @Test
    void aTableThatSomeoneElseMadeUnderTheLogsNameIsLeftAlone(Rig rig) {
        projects(rig);
        try (Destination destination = rig.store().open()) {
            destination.evolve(new Table(LOG, List.of(Column.required("mine", DataType.INTEGER)), 1));
        }

        assertThat(rig.failingRun().code()).isEqualTo(ErrorCode.NAME_TAKEN);

        assertThat(rig.store().columns(LOG)).containsExactly("mine");
    }

    @Test
    void theNewestEntryIsEmbeddedOnce() {
        try (MemoryStore store = new MemoryStore(MemoryStore.SEARCH);
                Rig rig = new Rig(store)) {
            FakeEmbedder embedder = new FakeEmbedder();
            SpList list = projects(rig);
            rig.embedWith(embedder)
                    .configure(config -> config.embedding("fake", "Log"))
                    .run();
            assertThat(embedder.drain()).containsExactly("second");

            list.edit(1, Values.title("Closed"));
            rig.run();
            assertThat(embedder.drain()).isEmpty();
            rig.assertVerifies();
        }
    }

    @Test
    void damageIsFoundAndMended(Rig rig) {
        SpList list = projects(rig);
        list.add(Values.title("Tunnel").text("Log", "only"));
        list.edit(list.add(Values.title("Canal").text("Log", "dug")), Values.title("Long canal"));
        rig.run();
        rig.store().dropTable(LOG);
        rig.run();
        assertThat(entries(rig)).containsExactly("first", "second", "only", "dug");

        rig.store().setCell(LIST, StoredRow.of("sp_item_id", 1L), "log", "first");
        rig.store().setCell(LOG, StoredRow.of("sp_item_id", 2L), "value", "wrong");
        rig.store().deleteRow(LOG, StoredRow.of("sp_item_id", 3L));
        assertThat(rig.verify().lists().get(0).examples())
                .map(VerifyReport.Difference::itemId)
                .containsExactlyInAnyOrder(1, 2, 3);

        rig.repair();
        assertThat(entries(rig)).containsExactly("first", "second", "only", "dug");
        assertThat(newest(rig)).isEqualTo("second");
    }

    @Test
    void aStopAtAnyWriteLosesNoEntry(Rig rig) {
        SpList list = projects(rig);
        MemoryStore store = (MemoryStore) rig.store();
        rig.oneThread().run();
        boolean stopped = true;
        for (int stop = 0; stopped; stop++) {
            list.edit(1, Values.of().text("Log", "Entry " + stop));
            list.edit(1, Values.title("Edit " + stop));
            int added = list.add(Values.title("New").text("Log", "Only " + stop));
            store.refuseAfter(stop);
            stopped = rig.attempt(RunOptions.DEFAULT).lists().get(0).failure() != null;
            store.beforeEachMutation(mutation -> {});

            rig.run();

            assertThat(newest(rig)).isEqualTo("Entry " + stop);
            assertThat(rig.rows(LOG, 1)).hasSize(3 + stop);
            assertThat(rig.row(LOG, added).text("value")).isEqualTo("Only " + stop);
        }
    }

    @Test
    void discoverAndTheSchemaTellOfTheLog(Rig rig) {
        projects(rig);

        Discovery.ListPlan plan = rig.discover().lists().get(0);
        SchemaReport schema = rig.engine(rig.store()::openReadOnly, Engine::describe);

        assertThat(plan.copied()).map(Discovery.Copied::log).containsExactlyInAnyOrder(null, LOG);
        assertThat(plan.changes()).anyMatch(change -> change.contains(LOG) && change.contains("2 units"));
        assertThat(schema.lists().get(0).tables().get(0).ofColumns().get("log")).contains("newest entry", LOG);
        assertThat(schema.lists().get(0).tables())
                .anyMatch(table -> table.ofColumns().containsKey("added_at"));
        assertThat(schema.joins()).contains(new SchemaReport.Join(LOG, "user_id", "sp_users", "id"));
    }

    /** One item with two entries, whose last edit added none. */
    private static SpList projects(Rig rig) {
        SpList list = rig.site().addList("Projects").addColumn("Log", APPENDING);
        list.add(Values.title("Bridge").text("Log", "first"));
        list.edit(1, Values.of().text("Log", "second"));
        list.edit(1, Values.title("Long bridge"));
        return list;
    }

    private static List<String> entries(Rig rig) {
        return rig.rows(LOG).stream().map(row -> row.text("value")).toList();
    }

    private static String newest(Rig rig) {
        return rig.row(LIST, 1).text("log");
    }

    private static long asked(Rig rig) {
        rig.server().log().clear();
        rig.run();
        return rig.server().log().count(AppendOnlyTest::asksVersions);
    }

    private static boolean asksVersions(Request request) {
        return request.path().endsWith("/versions");
    }
}

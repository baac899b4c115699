package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Table;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.FileTree;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class RetentionTest implements InMemory {
    private static final Duration PERIOD = Duration.ofDays(90);
    private static final String TABLE = "sales_projects";

    private static Config purging(Config config) {
        return new Config(config.replication().purgingDeletedAfter(PERIOD));
    }

    private static void pass(Rig rig, int days) {
        rig.time().clock().advance(Duration.ofDays(days));
    }

    /** Item 1 stays, and item 2 has been copied and then deleted. */
    private static SpList withADeletedRow(Rig rig, UnaryOperator<Config> config) {
        Principal lena = rig.tenant().addPerson("Lena Voss", "lena@contoso.com");
        SpList list = rig.site()
                .addList("Projects")
                .addColumn("Team", ColumnSpec.multiPerson())
                .addColumn("Notes", ColumnSpec.of(ColumnType.APPEND_ONLY_TEXT))
                .addColumn("Cost", ColumnSpec.number());
        list.add(Values.title("Bridge"));
        list.add(Values.title("Tunnel")
                .people("Team", lena)
                .text("Notes", "Tunnel floods")
                .by(lena));
        list.edit(2, Values.of().raw("Cost", "\"Tunnel price\""));
        rig.configure(config).run();
        list.delete(2);
        rig.run();
        return list;
    }

    private static Principal lena(Rig rig) {
        return rig.tenant().principals().stream()
                .filter(person -> person.name().equals("Lena Voss"))
                .findAny()
                .orElseThrow();
    }

    private static List<Long> ids(Rig rig) {
        return rig.rows(TABLE).stream().map(row -> row.id("sp_item_id")).toList();
    }

    private static List<StoredRow> purges(Rig rig) {
        return rig.rows("sp_sync_events").stream()
                .filter(row -> "purge".equals(row.get("kind")))
                .toList();
    }

    @Test
    void aRowStaysForThePeriodAndThenGoesWithAllThatHangsOnIt(Rig rig) {
        SpList list =
                withADeletedRow(rig, config -> purging(config.withHistory().withPermissions()));
        pass(rig, 89);
        rig.run();
        assertThat(Leaks.find(rig, "Tunnel")).contains(TABLE, TABLE + "__history", TABLE + "__notes", "sp_sync_issues");

        pass(rig, 1);
        assertThat(rig.discover().lists().get(0).changes())
                .contains("Purge 1 row of sales_projects, deleted 90 days ago or more.");
        assertThat(Rig.warnings(rig.run())).contains("Purged 1 row of sales_projects, deleted 90 days ago or more.");

        assertThat(ids(rig)).containsExactly(1L);
        assertThat(Leaks.find(rig, "Tunnel")).isEmpty();
        assertThat(Leaks.find(rig, "Lena")).isEmpty();
        assertThat(purges(rig)).extracting(row -> row.id("row_count")).containsExactly(1L);
        assertThat(Rig.warnings(rig.run())).noneMatch(warning -> warning.matches("(Refill|Record|Purge).*"));
        rig.assertVerifies();

        list.restore(2);
        rig.run();
        assertThat(rig.rows(TABLE + "__history", 2)).hasSize(2);
        assertThat(rig.user(rig.row(TABLE + "__team", 2).guid("user_id")).text("display_name"))
                .isEqualTo("Lena Voss");
        rig.assertVerifies();
    }

    @Test
    void someoneWhomAnotherListPointsAtStays(Rig rig) {
        withADeletedRow(rig, RetentionTest::purging);
        rig.site().addList("Tasks").add(Values.title("Dig").by(lena(rig)));
        pass(rig, 91);
        rig.run();

        assertThat(ids(rig)).containsExactly(1L);
        assertThat(rig.user(rig.row("sales_tasks", 1).guid("sp_author_id")).text("login"))
                .isEqualTo("lena@contoso.com");
    }

    @Test
    void someoneWhomAnotherListOnlyUsedToPointAtGoes(Rig rig) {
        withADeletedRow(rig, config -> config);
        SpList tasks = rig.site().addList("Tasks").addColumn("Lead", ColumnSpec.person());
        tasks.add(Values.title("Dig").people("Lead", lena(rig)));
        rig.run();
        tasks.edit(1, Values.of().clear("Lead"));
        pass(rig, 91);
        rig.configure(RetentionTest::purging).run();

        assertThat(Leaks.find(rig, "Lena")).isEmpty();
    }

    @Test
    void aLookupKeepsTheIdOfAPurgedItemAndRegainsItsText(Rig rig) {
        SpList projects = withADeletedRow(rig, RetentionTest::purging);
        projects.restore(2);
        rig.site()
                .addList("Tasks")
                .addColumn("Project", ColumnSpec.lookup(projects))
                .add(Values.title("Dig").lookup("Project", 2));
        rig.run();
        projects.delete(2);
        rig.run();
        pass(rig, 91);
        rig.run();
        assertThat(rig.row("sales_tasks", 1).id("project_id")).isEqualTo(2);
        assertThat(Leaks.find(rig, "Tunnel")).isEmpty();

        projects.restore(2);
        rig.run();
        assertThat(rig.row("sales_tasks", 1).text("project_value")).isEqualTo("Tunnel");
    }

    @Test
    void aListThatLeftTheConfigLosesItsDeletedRowsOnly(Rig rig) {
        withADeletedRow(rig, config -> config);
        rig.site().addList("Tasks").add(Values.title("Dig"));
        rig.configure(config -> purging(config.list("Tasks")));
        pass(rig, 91);

        rig.run(new RunOptions(List.of("Tasks"), false, false));
        assertThat(ids(rig)).containsExactly(1L, 2L);
        assertThat(rig.discover().unreadChanges()).singleElement().asString().startsWith("Purge 1 row of " + TABLE);
        rig.run();

        assertThat(ids(rig)).containsExactly(1L);
        assertThat(Leaks.find(rig, "Lena")).isEmpty();
    }

    @Test
    void aRetiredSiteLeavesACombinedTableAndTheOthersStay(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2).configure(RetentionTest::purging);
        rig.run();
        try (Destination destination = rig.store().open()) {
            new StoredCopy("default", destination, rig.time())
                    .retire(sites.site(0).url(), Replication.Deletes.SOFT);
        }
        pass(rig, 91);
        rig.run();

        assertThat(sites.column(TemplateSites.RISKS, "title")).containsExactly("Flood b", "Strike b");
        assertThat(rig.rows(TemplateSites.RISKS + "__tags")).hasSize(2);
        rig.assertVerifies();
    }

    @Test
    void aPurgedFoldersPathLeavesTheState(Rig rig) {
        SpList library = rig.site().addLibrary("Docs");
        library.files().addFile(FileTree.TOP, "Keep.txt", 1);
        int folder = library.files().addFolder(FileTree.TOP, "Dismissal");
        rig.configure(RetentionTest::purging).run();
        library.delete(folder);
        rig.run();
        assertThat(Leaks.find(rig, "Dismissal")).isNotEmpty();
        pass(rig, 91);
        rig.run();
        assertThat(Leaks.find(rig, "Dismissal")).isEmpty();
    }

    @Test
    void anIdleRunSearchesNoTable(Rig rig) {
        withADeletedRow(rig, RetentionTest::purging);
        List<String> scanned = new CopyOnWriteArrayList<>();
        Destination real = rig.store().open();
        InvocationHandler spy = (proxy, method, arguments) -> {
            if (method.getName().equals("scan")) {
                scanned.add(((Table) arguments[0]).name());
            }
            return method.invoke(real, arguments);
        };
        rig.engine(
                () -> (Destination)
                        Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Destination.class}, spy),
                engine -> engine.run(RunOptions.DEFAULT));
        assertThat(scanned).noneMatch(table -> table.startsWith(TABLE));
    }

    @Test
    void aClockThatJumpsAheadPurgesNothingEarly(Rig rig) {
        withADeletedRow(rig, RetentionTest::purging);
        runWithClockAhead(rig, 400);
        assertThat(ids(rig)).containsExactly(1L, 2L);

        pass(rig, 91);
        runWithClockAhead(rig, 400);
        assertThat(ids(rig)).containsExactly(1L);
    }

    @Test
    void aRowThatASlowClockMarkedIsKeptForTheWholePeriod(Rig rig) {
        SpList list = rig.site().addList("Projects");
        list.add(Values.title("Bridge"));
        list.add(Values.title("Tunnel"));
        rig.configure(RetentionTest::purging).run();
        list.delete(2);
        runWithClockAhead(rig, -400);

        pass(rig, 89);
        rig.run();
        assertThat(ids(rig)).containsExactly(1L, 2L);
        pass(rig, 3);
        rig.run();
        assertThat(ids(rig)).containsExactly(1L);
    }

    @Test
    void anotherConfigPurgesOnlyOnceItIsConfirmed(Rig rig) {
        withADeletedRow(rig, config -> new Config(config.replication().from("first.yaml")));
        rig.configure(config -> new Config(purging(config).replication().from("second.yaml")));
        pass(rig, 91);

        assertThat(rig.failingRun().problem()).contains("purge_deleted_after");
        assertThat(ids(rig)).containsExactly(1L, 2L);
        rig.run(new RunOptions(List.of(), false, false, RunOptions.DEFAULT.shard(), true, null));
        assertThat(ids(rig)).containsExactly(1L);
    }

    @Test
    void hardDeletesRecordAPurgeToo(Rig rig) {
        withADeletedRow(rig, config -> config);
        rig.configure(Config::hardDeletes).run();
        assertThat(purges(rig)).extracting(row -> row.id("row_count")).containsExactly(1L);
    }

    private static void runWithClockAhead(Rig rig, int days) {
        rig.use(purging(Config.of(rig.site())).replication()).withClockError(Duration.ofDays(days), rig::run);
    }
}

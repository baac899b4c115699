package io.spsync.systemtests.engine;

import static io.spsync.testkit.sync.Adoptions.OFFSET;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Capabilities;
import io.spsync.engine.RunOptions;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.sync.Adoptions;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Crashes;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ids that a lookup took from one list never join to the items of the list that it points into now. */
class RepointedLookupsTest implements InMemory {
    private static final String TASKS = "sales_tasks";
    private static final long OLD_1 = OFFSET + 1;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oldIdsJoinToTheOldRowsWhetherTheAdoptionComesFirstOrLast(boolean adoptsFirst, Rig rig) {
        copyTasks(rig);
        SpList remade = remake(rig);
        if (adoptsFirst) {
            Adoptions.lists(rig);
        }
        repoint(rig, remade);
        rig.attempt(RunOptions.DEFAULT);

        Adoptions.lists(rig);
        rig.run();

        assertApart(rig, OLD_1);
        assertThat(rig.row("sales_projects", (int) OLD_1).get("title")).isEqualTo("Bridge");
    }

    @Test
    void withoutAnAdoptionTheyJoinToNothingAfterACrashAtAnyStep() {
        Crashes.atEveryStep(
                rig -> {
                    copyTasks(rig);
                    repointToWorks(rig);
                    return rig.oneThread()::run;
                },
                rig -> assertApart(rig, 900_000_001));
    }

    @Test
    void theyJoinToNothingOnceTheLookupHasReturnedToAnEarlierList(Rig rig) {
        copyTasks(rig);
        repointToWorks(rig);
        rig.run();
        rig.site()
                .list("Tasks")
                .retypeColumn("Project", ColumnSpec.lookup(rig.site().list("Projects")));
        rig.run();

        rig.site().deleteList(rig.site().list("Works"));
        rig.site().addList("Works");
        Adoptions.lists(rig);

        assertThat(rig.row(TASKS, 2).id("project_id")).isEqualTo(900_000_001);
    }

    @Test
    void theSameRunMayForkTheTable() {
        try (MemoryStore store = new MemoryStore(MemoryStore.SEARCH.with(new Capabilities.Upkeep(true, true, false)));
                Rig rig = new Rig(store)) {
            copyTasks(rig);
            SpList tasks = rig.site().list("Tasks").addColumn("Cost", ColumnSpec.number());
            rig.run();
            repointToWorks(rig);
            tasks.retypeColumn("Cost", ColumnSpec.dateTime());

            rig.run();

            assertThat(rig.row(TASKS + "_v2", 1).text("project_value")).isEqualTo("Tower");
            rig.assertVerifies();
        }
    }

    @Test
    void theSameRunMayRebuildADroppedTable(Rig rig) {
        copyTasks(rig);
        repointToWorks(rig);
        rig.store().dropTable(TASKS);

        rig.run();

        assertThat(rig.row(TASKS, 1).text("project_value")).isEqualTo("Tower");
        rig.assertVerifies();
    }

    @Test
    void anotherColumnOfTheSameListChangesNoId(Rig rig) {
        copyTasks(rig);

        rig.site()
                .list("Tasks")
                .retypeColumn("Project", ColumnSpec.lookup(rig.site().list("Projects"), "ID"));
        rig.run();

        assertThat(rig.rows(TASKS)).map(row -> row.id("project_id")).containsOnly(1L);
    }

    @Test
    void inACombinedTableTheLookupMayBeMadeAgainToo(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2);
        int drought = sites.risks(0).add(Values.title("Drought").lookup("Area", 1));
        rig.run();
        sites.risks(0).delete(drought);
        sites.site(0).deleteList(sites.site(0).list("Areas"));
        SpList areas = sites.site(0).addList("Areas");
        areas.add(Values.title("New area"));
        sites.risks(0)
                .recreateColumn("Area", ColumnSpec.lookup(areas))
                .edit(1, Values.of().lookup("Area", 1));
        rig.failingRun();

        Adoptions.lists(rig);
        rig.run();

        assertThat(List.of("Drought", "Flood a", "Flood b"))
                .map(risk -> sites.row(TemplateSites.RISKS, risk).get("area_row_id"))
                .containsExactly(
                        sites.row("proj_areas", "Area a").get("sp_row_id"),
                        sites.row("proj_areas", "New area").get("sp_row_id"),
                        sites.row("proj_areas", "Area b").get("sp_row_id"));
        assertThat(sites.row(TemplateSites.RISKS, "Drought").id("area_id")).isEqualTo(OLD_1);
        rig.assertVerifies();
    }

    private static void copyTasks(Rig rig) {
        SpList projects = rig.site().addList("Projects");
        projects.add(Values.title("Bridge"));
        rig.site()
                .addList("Tasks")
                .addColumn("Project", ColumnSpec.lookup(projects))
                .addColumn("Related", ColumnSpec.multiLookup(projects))
                .generate(2, id -> Values.title("Paint").lookup("Project", 1).lookup("Related", 1));
        rig.configure(Config::withHistory).run();
    }

    private static SpList remake(Rig rig) {
        rig.site().deleteList(rig.site().list("Projects"));
        SpList remade = rig.site().addList("Projects");
        remade.add(Values.title("Tower"));
        return remade;
    }

    private static void repointToWorks(Rig rig) {
        SpList works = rig.site().addList("Works");
        works.add(Values.title("Tower"));
        repoint(rig, works);
    }

    /** The first task is then saved with the new list's item, and the second is deleted. */
    private static void repoint(Rig rig, SpList target) {
        SpList tasks = rig.site().list("Tasks");
        tasks.delete(2);
        tasks.retypeColumn("Project", ColumnSpec.lookup(target))
                .retypeColumn("Related", ColumnSpec.multiLookup(target))
                .edit(1, Values.title("Wash").lookup("Project", 1).lookup("Related", 1));
    }

    private static void assertApart(Rig rig, long old) {
        assertThat(rig.rows(TASKS))
                .map(row -> row.get("project_id") + " " + row.get("project_value"))
                .containsExactly("1 Tower", old + " Bridge");
        assertThat(rig.rows(TASKS + "__history"))
                .map(row -> row.get("project_id") + " " + row.get("project_value"))
                .containsExactly(old + " Bridge", "1 Tower", old + " Bridge");
        assertThat(rig.rows(TASKS + "__related"))
                .map(row -> row.id("lookup_id"))
                .containsExactly(1L, old);
        rig.assertVerifies();
    }
}

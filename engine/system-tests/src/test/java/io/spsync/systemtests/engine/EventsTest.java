package io.spsync.systemtests.engine;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.spsync.core.Credential;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.engine.Event;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.Shard;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Crashes;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventsTest implements InMemory {
    private static final String EVENTS = "sp_sync_events";

    private static SpList staff(Rig rig) {
        SpList staff = rig.site()
                .addList("Staff")
                .addColumn("Salary", ColumnSpec.currency())
                .addColumn("Grade", ColumnSpec.text())
                .addColumn("Desk", ColumnSpec.text());
        staff.add(Values.title("Ana").number("Salary", 91234).text("Grade", "Senior"));
        return staff;
    }

    /** All but the first, which starts the record. */
    private static List<String> events(Rig rig) {
        return rig.rows(EVENTS).stream()
                .filter(row -> !"record_started".equals(row.text("kind")))
                .map(row -> (row.text("kind") + " " + requireNonNullElse(row.text("internal_name"), "")).strip())
                .toList();
    }

    private static List<Event> read(Rig rig, int limit) {
        try (Destination destination = rig.store().openReadOnly()) {
            return new StoredCopy("default", destination, rig.time()).events(limit);
        }
    }

    @Test
    void aFirstLoadAndIdleRunsLeaveOneRowThatSaysWhoRanIt(Rig rig) {
        staff(rig);
        rig.run();
        rig.run();

        assertThat(rig.rows(EVENTS)).singleElement().satisfies(row -> {
            assertThat(row.text("kind")).isEqualTo("record_started");
            assertThat(row.text("os_account")).isEqualTo(System.getProperty("user.name"));
            assertThat(row.text("host_name")).isNotBlank();
            assertThat(row.text("signed_in_as")).isEqualTo("app");
        });
    }

    @Test
    void eachChangeOfAColumnIsRecordedOnceWhereverTheRunStops() {
        Crashes.atEveryStep(
                rig -> {
                    SpList staff = staff(rig);
                    rig.run();
                    staff.addColumn("Team", ColumnSpec.text())
                            .retypeColumn("Grade", ColumnSpec.number())
                            .removeColumn("Desk");
                    return rig.configure(config -> config.excluding("Salary", "Author"))::run;
                },
                rig -> {
                    assertThat(events(rig))
                            .containsExactlyInAnyOrder(
                                    "settings_changed",
                                    "column_added Team",
                                    "column_forked Grade",
                                    "column_removed Desk",
                                    "column_excluded Salary",
                                    "column_excluded");
                    assertThat(rig.rows(EVENTS).toString()).doesNotContain("91234", "Senior", "Ana");
                });
    }

    @Test
    void anAllowedMassDeleteIsRecordedOnceWhereverTheRunStops() {
        Crashes.atEveryStep(
                rig -> {
                    SpList staff = staff(rig);
                    staff.add(Values.title("Bo"));
                    rig.run();
                    staff.delete(1);
                    staff.delete(2);
                    return () -> rig.run(new RunOptions(List.of(), true, true));
                },
                rig -> assertThat(read(rig, 10))
                        .filteredOn(event -> event.kind() == Event.Kind.MASS_DELETE_ALLOWED)
                        .extracting(Event::rows)
                        .containsExactly(2L));
    }

    @Test
    void aResetIsRecordedOnceAndKeepsTheRecord() {
        Crashes.atEveryStep(
                rig -> {
                    SpList staff = staff(rig);
                    rig.run();
                    staff.removeColumn("Desk");
                    rig.run();
                    return () -> {
                        if (!rig.status().isEmpty()) {
                            rig.reset("Staff");
                        }
                    };
                },
                rig -> {
                    rig.run();
                    assertThat(events(rig)).containsExactlyInAnyOrder("column_removed Desk", "reset");
                });
    }

    @Test
    void anEventThatAStoppedRunLeftIsWrittenThoughItsListLeftTheConfig() {
        try (MemoryStore store = new MemoryStore();
                Rig rig = new Rig(store).oneThread()) {
            SpList staff = staff(rig);
            rig.site().addList("Teams").add(Values.title("Ops"));
            rig.run();
            staff.removeColumn("Desk");
            store.beforeEachMutation(mutation -> {
                if (mutation.table().equals(EVENTS)) {
                    throw new SyncException(ErrorCode.DESTINATION_REFUSED, "The disk is full.", "Free it.");
                }
            });
            rig.failingRun();
            store.beforeEachMutation(mutation -> {});
            assertThat(read(rig, 1)).extracting(Event::kind).containsExactly(Event.Kind.COLUMN_REMOVED);

            rig.configure(config -> config.list("Teams")).run();

            assertThat(events(rig)).containsExactlyInAnyOrder("column_removed Desk", "settings_changed");
        }
    }

    @Test
    void repairsAndRefreshesAreToldApartAndADroppedRecordStartsAgain(Rig rig) {
        staff(rig);
        rig.run();
        rig.store().dropTable(EVENTS);
        rig.run(new RunOptions(List.of(), true, false));
        rig.store().setCell("sales_staff", StoredRow.of("sp_item_id", 1L), "title", "Wrong");
        rig.repair();
        rig.repair();
        rig.store().emptyTable("sales_staff");
        rig.run();

        assertThat(read(rig, 10))
                .extracting(Event::kind, Event::table, Event::detail)
                .containsExactly(
                        tuple(Event.Kind.REPAIR, "sales_staff", "Refill sales_staff, which was emptied."),
                        tuple(
                                Event.Kind.REPAIR,
                                "sales_staff",
                                "Every item is read again, as verify found differences."),
                        tuple(
                                Event.Kind.FULL_REFRESH,
                                "sales_staff",
                                "Every item is read again, as a full refresh was asked for."));
    }

    @Test
    void aChangeOfSettingsIsOneRowForAllSitesAndShards(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 4);
        Runnable shards = () -> IntStream.range(0, 2)
                .forEach(index -> rig.run(new RunOptions(List.of(), false, false, new Shard(index, 2))));
        shards.run();
        sites.add();
        sites.configure(config -> config.withHistory().zone("Europe/Berlin"));
        shards.run();
        shards.run();

        assertThat(read(rig, 10))
                .extracting(Event::detail)
                .containsExactly("The config changed in history, time_zone.", "Events are recorded from here on.");
    }

    @Test
    void anotherIdentityIsRecordedButTwoFilesThatTakeTurnsAreNot(Rig rig) {
        staff(rig);
        rig.site().addList("Teams").add(Values.title("Ops"));
        Replication one = Config.of(rig.site()).list("Staff").replication().from("one.yaml");
        Replication two = Config.of(rig.site()).list("Teams").replication().from("two.yaml");
        for (int turn = 0; turn < 3; turn++) {
            rig.use(one).run();
            rig.use(two).run();
        }
        rig.signIn(Credential.fixed(new Secret(SandboxServer.TOKEN), "other app"))
                .run();
        rig.run();

        assertThat(events(rig)).containsExactlyInAnyOrder("settings_changed", "identity_changed");
        assertThat(read(rig, 1).get(0).by().signIn()).isEqualTo("other app");
    }

    @Test
    void retiringASiteIsRecordedOnceForEachList() {
        Crashes.atEveryStep(
                rig -> {
                    Site site = new TemplateSites(rig, 1).site(0);
                    rig.run();
                    return () -> {
                        try (Destination destination = rig.store().open()) {
                            new StoredCopy("default", destination, rig.time())
                                    .retire(site.url(), Replication.Deletes.SOFT);
                        }
                    };
                },
                rig -> assertThat(events(rig)).containsExactly("retire", "retire"));
    }
}

package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Credential;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.destination.Destination;
import io.spsync.core.source.Source;
import io.spsync.engine.Engine;
import io.spsync.engine.Listener;
import io.spsync.engine.Memory;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.Tuning;
import io.spsync.graph.GraphSettings;
import io.spsync.graph.GraphSource;
import io.spsync.sandbox.Access;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Switch;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.CrashInjector;
import io.spsync.testkit.sync.Crashes;
import io.spsync.testkit.sync.Rig;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Items that become visible, which Graph does not report. */
class LateGrantsTest implements InMemory {
    private static final String PROJECTS = "sales_projects";

    private interface Polls {
        RunReport next();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aListThatShowedNothingIsCopiedByTheFirstRunThatSeesIt(boolean editedMeanwhile, Rig rig) {
        SpList projects = projects(rig, 100).set(Switch.Answers.EMPTY);
        rig.run();
        rig.run();
        projects.set(Switch.Answers.NORMALLY);
        if (editedMeanwhile) {
            projects.edit(7, Values.title("Edited"));
        }

        rig.run();

        assertThat(rig.liveIds(PROJECTS)).hasSize(100);
        rig.assertVerifies();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itemsThatWereTakenForDeletedAreBackAtOnce(boolean hardDeletes, Rig rig) {
        SpList projects = projects(rig, 100);
        rig.configure(config -> hardDeletes ? config.hardDeletes() : config).run();
        projects.hide(id -> id > 60);
        nextDay(rig);
        rig.run();
        assertThat(rig.liveIds(PROJECTS)).hasSize(60);

        projects.hide(id -> id > 60 && id != 77);
        rig.run();
        assertThat(rig.liveIds(PROJECTS)).hasSize(61);
        projects.hide(id -> false);
        rig.run();

        assertThat(rig.liveIds(PROJECTS)).hasSize(100);
        rig.assertVerifies();
    }

    @Test
    void soAreThoseOfAMassDeleteThatWasAllowed(Rig rig) {
        SpList projects = projects(rig, 5);
        rig.run();
        projects.set(Switch.Answers.EMPTY);
        nextDay(rig);
        assertThat(rig.failingRun().code()).isEqualTo(ErrorCode.MASS_DELETE);
        rig.run(new RunOptions(List.of(), false, true));
        assertThat(rig.liveIds(PROJECTS)).isEmpty();
        projects.set(Switch.Answers.NORMALLY);

        rig.run();

        assertThat(rig.liveIds(PROJECTS)).hasSize(5);
    }

    @ParameterizedTest
    @EnumSource(Switch.NoGrant.class)
    void whatChangedWhileAGrantHadLapsedIsNotLost(Switch.NoGrant answer, Rig rig) {
        SpList projects = projects(rig, 5);
        rig.run();
        rig.tenant().set(answer).grant(Access.sites());
        projects.edit(1, Values.title("Edited"));
        rig.failingRun();
        assertThat(rig.liveIds(PROJECTS)).hasSize(5);
        rig.tenant().grant(Access.sites(rig.site()));

        rig.run();

        assertThat(rig.row(PROJECTS, 1).get("title")).isEqualTo("Edited");
    }

    @Test
    void anEditDuringALapseIsCopiedWhereverThatRunStops() {
        Crashes.atEveryStep(
                rig -> {
                    SpList projects = projects(rig, 3);
                    rig.run();
                    rig.tenant().set(Switch.NoGrant.EMPTY).grant(Access.sites());
                    // The new column has the list read again, which saves a cursor that is past the edit.
                    projects.addColumn("Note", ColumnSpec.text()).edit(3, Values.title("Edited"));
                    return () -> {
                        try {
                            rig.run(new RunOptions(List.of(), false, true));
                        } finally {
                            rig.tenant().grant(Access.sites(rig.site()));
                        }
                    };
                },
                rig -> {
                    rig.run();
                    assertThat(rig.row(PROJECTS, 3).get("title")).isEqualTo("Edited");
                    rig.assertVerifies();
                });
    }

    @Test
    void anItemThatAStoppedSweepWasAboutToDeleteIsReadAgainOnceItShows(Rig rig) {
        SpList projects = projects(rig, 5);
        rig.oneThread().run();
        projects.hide(id -> id == 3).edit(3, Values.title("Edited"));
        nextDay(rig);
        CrashInjector crashes = new CrashInjector();
        crashes.watch(rig.store(), PROJECTS::equals);
        assertThat(crashes.crashesAt(0, rig::run)).isTrue();
        projects.hide(id -> false);

        rig.run();

        assertThat(rig.row(PROJECTS, 3).get("title")).isEqualTo("Edited");
    }

    @Test
    void aFirstRunThatSawOnlyAFewItemsIsCompleted(Rig rig) {
        SpList projects = projects(rig, 100).hide(id -> id % 30 != 0);
        rig.run();
        assertThat(rig.liveIds(PROJECTS)).hasSize(3);
        projects.hide(id -> false);

        rig.run();

        assertThat(rig.liveIds(PROJECTS)).hasSize(100);
    }

    @Test
    void aLargeListIsWatchedByASampleAndOnlyForADay(Rig rig) {
        SpList projects = projects(rig, 11_000);
        rig.run();
        long idle = rig.run().usage().units();
        projects.hide(id -> id % 100 == 0);
        nextDay(rig);
        rig.run();
        rig.run();
        assertThat(rig.run().usage().units()).isEqualTo(idle + 5);

        projects.hide(id -> id == 200);
        rig.run();
        assertThat(rig.liveIds(PROJECTS)).hasSize(10_999);
        nextDay(rig);
        rig.run();
        assertThat(rig.run().usage().units()).isEqualTo(idle);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void lookupTextsAreBackOnceTheirTargetShowsAgain(boolean wholly, Rig rig) {
        SpList clients = rig.site().addList("Clients").generate(2, id -> Values.title("Client " + id));
        projects(rig, 1)
                .addColumn("Client", ColumnSpec.lookup(clients))
                .edit(1, Values.of().lookup("Client", 2));
        rig.configure(config -> config.list("Projects")).run();
        clients.hide(id -> wholly || id == 2);
        nextDay(rig);
        rig.run();
        clients.hide(id -> false);

        rig.run();

        assertThat(rig.row(PROJECTS, 1).get("client_value")).isEqualTo("Client 2");
    }

    @Test
    void peopleAreResolvedOnceTheUserListShows(Rig rig) {
        Principal ada = rig.tenant().addPerson("Ada", "ada@contoso.com");
        projects(rig, 1)
                .addColumn("Owner", ColumnSpec.person())
                .edit(1, Values.of().people("Owner", ada));
        rig.tenant().set(Switch.UserList.FORBIDDEN);
        rig.run();
        rig.tenant().set(Switch.UserList.TRANSLATED);

        rig.run();

        assertThat(rig.user(rig.row(PROJECTS, 1).guid("owner_user_id")).get("display_name"))
                .isEqualTo("Ada");
        rig.assertVerifies();
    }

    @ParameterizedTest
    @EnumSource(Switch.NoGrant.class)
    void aWatchHasTheRowsWithThePollAfterTheGrant(Switch.NoGrant answer, Rig rig) {
        projects(rig, 5);
        rig.tenant().set(answer).grant(Access.sites());
        watch(rig, poll -> {
            poll.next();
            rig.tenant().grant(Access.sites(rig.site()));

            assertThat(poll.next().warnings()).noneMatch(warning -> warning.contains("user list"));
            assertThat(rig.liveIds(PROJECTS)).hasSize(5);
            assertThat(poll.next().usage().units()).isEqualTo(1);
        });
    }

    @Test
    void aWatchLooksForMissingItemsOnceAndThenOnlyAtItsRechecks(Rig rig) {
        SpList projects = projects(rig, 10);
        rig.run();
        projects.hide(id -> id > 5);
        nextDay(rig);
        watch(rig, poll -> {
            poll.next();
            assertThat(poll.next().usage().units()).isEqualTo(3);
            assertThat(poll.next().usage().units()).isEqualTo(1);
            projects.hide(id -> false);
            rig.time().clock().advance(Duration.ofMinutes(5));

            poll.next();

            assertThat(rig.liveIds(PROJECTS)).hasSize(10);
        });
    }

    private static void watch(Rig rig, Consumer<Polls> polls) {
        Memory memory = new Memory(Duration.ofMinutes(5));
        try (Source source = new GraphSource(
                        GraphSettings.of(URI.create(rig.server().graphUrl())).withTime(rig.time()),
                        Credential.fixed(new Secret(SandboxServer.TOKEN), "app"));
                Destination destination = rig.store().open()) {
            Engine engine = new Engine(
                    Replication.of(rig.site().url()), source, destination, Listener.NONE, new Tuning(1, 0, rig.time()));
            polls.accept(() -> {
                rig.time().clock().advance(Duration.ofSeconds(30));
                return engine.poll(RunOptions.DEFAULT, memory);
            });
        }
    }

    private static SpList projects(Rig rig, int items) {
        return rig.site().addList("Projects").generate(items, id -> Values.title("P" + id));
    }

    private static void nextDay(Rig rig) {
        rig.time().clock().advance(Duration.ofDays(1));
    }
}

package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.Credential;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.source.Person;
import io.spsync.core.source.Source;
import io.spsync.engine.Engine;
import io.spsync.engine.ErasurePlan;
import io.spsync.engine.ListName;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Listener;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.StoredCopy;
import io.spsync.engine.Tuning;
import io.spsync.engine.naming.Uuids;
import io.spsync.graph.GraphSettings;
import io.spsync.graph.GraphSource;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Switch;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.FakeEmbedder;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Rig;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ErasePersonTest implements InMemory {
    private static final String TABLE = "sales_projects";
    private static final String LOGIN = "ada@contoso.com";

    @Override
    public StoreFixture newStore() {
        return new MemoryStore(MemoryStore.SEARCH);
    }

    private static <T> T withCopy(Rig rig, Function<StoredCopy, T> work) {
        try (Destination destination = rig.store().open()) {
            return work.apply(new StoredCopy("default", destination, rig.time()));
        }
    }

    private static ErasurePlan erase(Rig rig, String person) {
        return withCopy(rig, copy -> {
            ErasurePlan plan = copy.planErasure(person);
            copy.erase(person);
            return plan;
        });
    }

    private static Principal ada(Rig rig) {
        return rig.tenant().addPerson("Ada Quill", "Ada@contoso.com");
    }

    private static SpList projects(Site site, Principal person) {
        SpList list = site.addList("Projects")
                .addColumn("Lead", ColumnSpec.person())
                .addColumn("Team", ColumnSpec.multiPerson())
                .addColumn("Notes", ColumnSpec.of(ColumnType.APPEND_ONLY_TEXT));
        list.add(Values.title("Bridge")
                .people("Lead", person)
                .people("Team", site.tenant().administrator(), person)
                .text("Notes", "Begun")
                .by(person));
        return list;
    }

    private static void assertGone(Rig rig, String... logins) {
        Stream.concat(
                        Stream.of("Quill", "Ada@"),
                        Stream.of(logins)
                                .flatMap(login ->
                                        Stream.of(login, Uuids.of(login).toString())))
                .forEach(text -> assertThat(Leaks.find(rig, text)).as(text).isEmpty());
    }

    @Test
    void everyPlaceLosesThePersonAndNothingBringsThemBack(Rig rig) {
        Principal ada = ada(rig);
        SpList list = projects(rig.site(), ada).addColumn("Old", ColumnSpec.person());
        int deleted = list.add(Values.title("Tunnel").people("Old", ada).by(ada));
        list.edit(1, Values.of().people("Old", ada).text("Notes", "Going on").by(ada));
        list.permissions().restrict(1, ada);
        rig.configure(config -> config.withHistory().withPermissions(ListSettings.ReadersSee.OWN))
                .run();
        list.delete(deleted);
        list.removeColumn("Old");
        rig.run();
        assertThat(Leaks.find(rig, ada.objectId().toString())).isNotEmpty();

        ErasurePlan plan = erase(rig, LOGIN);

        assertThat(plan.accounts()).extracting(Person::login).containsExactly(LOGIN);
        assertThat(plan.rows()).containsEntry(TABLE, 2L).containsEntry(TABLE + "__permissions", 1L);
        assertGone(rig, LOGIN, ada.objectId().toString());
        UUID anonymous = rig.row(TABLE, 1).guid("lead_user_id");
        assertThat(rig.user(anonymous).text("display_name")).isEqualTo("Erased person");
        assertThat(rig.row(TABLE, deleted).guid("old_user_id")).isEqualTo(anonymous);
        assertThat(rig.rows(TABLE + "__permissions", 1))
                .extracting(row -> row.text("access_level"))
                .containsExactly("owner");
        rig.assertVerifies();

        assertThat(rig.run().lists()).allMatch(run -> run.changed() == 0);
        rig.run(new RunOptions(List.of(), true, false));
        rig.store().emptyTable("sp_users");
        rig.repair();
        assertGone(rig, LOGIN, ada.objectId().toString());
        rig.reset("Projects");
        rig.site().addList("Tasks").add(Values.title("Dig").by(ada));
        rig.run();
        assertGone(rig, LOGIN, ada.objectId().toString());
        assertThat(rig.row("sales_tasks", 1).guid("sp_author_id")).isEqualTo(anonymous);
        assertThat(rig.rows("sp_sync_events"))
                .filteredOn(row -> "erasure".equals(row.get("kind")))
                .hasSize(1);
        rig.assertVerifies();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " CY@Fabrikam.com ",
                "Cy Quill <cy@fabrikam.com>",
                "i:0#.f|membership|cy_fabrikam.com#EXT#@contoso.onmicrosoft.com",
                "cy_fabrikam.com%23ext%23@contoso.onmicrosoft.com"
            })
    void aGuestIsFoundByEachFormOfTheirLogin(String typed, Rig rig) {
        projects(rig.site(), rig.tenant().addGuest("Cy Quill", "cy@fabrikam.com"));
        rig.run();
        erase(rig, typed);
        assertGone(rig, "fabrikam");
    }

    @Test
    void formerAndLaterLoginsGoTooInEverySite(Rig rig) {
        Principal ada = ada(rig);
        SpList list = projects(rig.site(), ada);
        int deleted = list.add(Values.title("Tunnel").by(ada));
        rig.run();
        list.delete(deleted);
        rig.run();
        ada.rename("Ada Reed");
        ada.changeLogin("reed@contoso.com");
        ada.changeEmail("reed@contoso.com");
        rig.run();

        assertThat(erase(rig, "reed@contoso.com").accounts())
                .extracting(Person::login)
                .containsExactly(LOGIN, "reed@contoso.com");
        assertThat(rig.row(TABLE, deleted).guid("sp_author_id"))
                .isEqualTo(rig.row(TABLE, 1).guid("sp_author_id"));

        ada.changeLogin("third@contoso.com");
        Site other = rig.tenant().addSite("/sites/other");
        projects(other, ada);
        rig.use(Replication.of(rig.site().url(), other.url())).run();
        assertGone(rig, LOGIN, "reed@contoso.com", "third@contoso.com", "Reed");
        rig.assertVerifies();
    }

    @Test
    void whoeverHasTakenOverAFormerLoginStays(Rig rig) {
        Principal ada = ada(rig);
        SpList list = projects(rig.site(), ada);
        rig.run();
        ada.changeLogin("reed@contoso.com");
        ada.changeEmail("reed@contoso.com");
        rig.run();
        int other = list.add(Values.title("Tunnel").by(rig.tenant().addPerson("Ada Stone", LOGIN)));
        rig.run();

        erase(rig, "reed@contoso.com");

        assertThat(Leaks.find(rig, "Quill")).isEmpty();
        assertThat(rig.user(rig.row(TABLE, other).guid("sp_author_id")).text("display_name"))
                .isEqualTo("Ada Stone");
        rig.assertVerifies();
    }

    @Test
    void withoutAUserListThePersonIsKnownByTheirEmail(Rig rig) {
        rig.tenant().set(Switch.UserList.FORBIDDEN, Switch.VersionFields.NAMES_ONLY);
        Principal ada = ada(rig);
        ada.changeEmail("quill@contoso.com");
        SpList list = projects(rig.site(), ada);
        list.edit(1, Values.title("Long bridge").by(ada));
        list.permissions().restrict(1, ada);
        rig.configure(config -> config.withHistory().withPermissions()).run();

        erase(rig, "quill@contoso.com");
        rig.assertVerifies();
        rig.run(new RunOptions(List.of(), true, false));
        assertGone(rig, "quill@contoso.com", ada.objectId().toString());

        rig.tenant().set(Switch.UserList.ENGLISH);
        rig.run();
        assertGone(rig, LOGIN);
    }

    @Test
    void aNamesakeRegainsTheirAccessWithTheNextRun(Rig rig) {
        Principal ada = ada(rig);
        Principal namesake = rig.tenant().addPerson("Ada Quill", "other@contoso.com");
        projects(rig.site(), ada).permissions().restrict(1, ada, namesake);
        rig.configure(Config::withPermissions).run();

        erase(rig, LOGIN);
        rig.run();

        assertThat(Leaks.find(rig, ada.objectId().toString())).isEmpty();
        assertThat(Leaks.find(rig, namesake.objectId().toString())).contains(TABLE, TABLE + "__permissions");
        rig.assertVerifies();
    }

    @Test
    void someoneWhoOnlyHasAGrantIsErasedByTheirPrincipal(Rig rig) {
        Principal ada = ada(rig);
        projects(rig.site(), rig.tenant().administrator()).permissions().restrict(1, ada);
        rig.configure(Config::withPermissions).run();

        erase(rig, ada.objectId().toString());
        rig.run(new RunOptions(List.of(), true, false));

        assertGone(rig, ada.objectId().toString());
    }

    @Test
    void aLookupIntoTheUserListLosesItsTextAndItsEmbedding(Rig rig) {
        Principal ada = ada(rig);
        SpList list = projects(rig.site(), ada)
                .addColumn("Who", ColumnSpec.lookup(rig.site().list("users")));
        list.edit(1, Values.of().lookup("Who", rig.site().lookupId(ada)));
        rig.embedWith(new FakeEmbedder())
                .configure(config -> config.embedding("model", "Title", "Who"))
                .run();
        assertThat(rig.row(TABLE, 1).text("who_value")).isEqualTo("Ada Quill");
        Object before = rig.row(TABLE, 1).get("sp_embedding_hash");

        erase(rig, LOGIN);
        assertGone(rig, LOGIN);
        assertThat(rig.row(TABLE, 1).get("sp_embedding")).isNull();

        rig.run(new RunOptions(List.of(), true, false));
        assertGone(rig, LOGIN);
        assertThat(rig.row(TABLE, 1).get("sp_embedding_hash")).isNotNull().isNotEqualTo(before);
        rig.assertVerifies();
    }

    @Test
    void anIssueNoLongerQuotesThePerson(Rig rig) {
        SpList list = projects(rig.site(), ada(rig));
        list.edit(1, Values.of().raw("Team", "[{\"LookupId\":\"x\",\"LookupValue\":\"Ada Quill\"}]"));
        rig.run();
        assertThat(Leaks.find(rig, "Quill")).contains("sp_sync_issues");

        erase(rig, LOGIN);
        assertGone(rig, LOGIN);
        rig.assertVerifies();
        rig.run(new RunOptions(List.of(), true, false));
        assertGone(rig, LOGIN);
        assertThat(rig.rows("sp_sync_issues")).hasSize(1);
    }

    @Test
    void otherReplicationsAndListsThatLeftTheConfigAreCovered(Rig rig) {
        projects(rig.site(), ada(rig));
        rig.configure(config -> config.named("other").prefix("other")).run();
        rig.configure(config -> config).run();

        assertThat(erase(rig, LOGIN).rows()).containsKeys(TABLE, "other_projects");
        assertGone(rig, LOGIN);
    }

    @Test
    void nobodyOrSeveralPeopleAreRefused(Rig rig) {
        Principal ada = ada(rig);
        Principal bo = rig.tenant().addPerson("Bo", "bo@contoso.com");
        ada.changeEmail("desk@contoso.com");
        bo.changeEmail("desk@contoso.com");
        projects(rig.site(), ada)
                .add(Values.title("Tunnel")
                        .people("Lead", rig.tenant().addMicrosoft365Group("Crew", "crew@contoso.com"))
                        .by(bo));
        rig.run();

        assertThatThrownBy(() -> erase(rig, "desk@contoso.com"))
                .hasMessageContainingAll("2 people", LOGIN, "bo@contoso.com");
        assertThatThrownBy(() -> erase(rig, "eve@contoso.com")).hasMessageContaining("Nobody in");
        assertThatThrownBy(() -> erase(rig, "crew@contoso.com")).hasMessageContaining("is a group");
        assertThatThrownBy(() -> erase(rig, " ")).hasMessageContaining("not a login");

        erase(rig, LOGIN);
        assertThat(erase(rig, LOGIN).accounts()).isEmpty();
        rig.run();
        assertThat(rig.user(rig.row(TABLE, 2).guid("sp_author_id")).text("login"))
                .isEqualTo("bo@contoso.com");
    }

    @Test
    void aListThatARunIsWritingIsLeftToTheNextRun(Rig rig) {
        Principal ada = ada(rig);
        SpList list = projects(rig.site(), ada);
        rig.run();
        list.add(Values.title("Tunnel").by(ada));
        List<ErrorCode> outcomes = new CopyOnWriteArrayList<>();
        rig.server().beforeRequest(request -> {
            if (request.isDelta() && outcomes.isEmpty()) {
                try {
                    erase(rig, LOGIN);
                } catch (SyncException busy) {
                    outcomes.add(busy.code());
                }
            }
        });
        rig.run();
        assertThat(outcomes).containsExactly(ErrorCode.LOCKED);

        rig.run();
        assertGone(rig, LOGIN);
        rig.assertVerifies();
    }

    @Test
    void aRunThatBeganBeforeTheErasureDoesNotBringThePersonBack(Rig rig) {
        Principal ada = ada(rig);
        projects(rig.site(), ada);
        rig.oneThread().run();
        rig.site().addList("Tasks").add(Values.title("Dig").by(ada));
        Listener erasing = new Listener() {
            @Override
            public void finished(ListName list, @Nullable SyncException failure) {
                if (TABLE.equals(list.table())) {
                    assertThat(rig.store().tables()).doesNotContain("sales_tasks");
                    erase(rig, LOGIN);
                }
            }
        };
        GraphSettings graph =
                GraphSettings.of(URI.create(rig.server().graphUrl())).withTime(rig.time());
        try (Source source = new GraphSource(graph, Credential.fixed(new Secret(SandboxServer.TOKEN), "app"));
                Destination destination = rig.store().open()) {
            new Engine(Replication.of(rig.site().url()), source, destination, erasing, new Tuning(1, 0, rig.time()))
                    .run(RunOptions.DEFAULT);
        }

        assertThat(rig.rows("sales_tasks")).hasSize(1);
        assertGone(rig, LOGIN);
    }
}

package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Secret;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.engine.ErasurePlan;
import io.spsync.engine.ListSettings;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.RunOptions;
import io.spsync.engine.StoredCopy;
import io.spsync.engine.naming.Uuids;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Rig;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A retyped column's old values stay in the former table, under names that the mapping no longer has. */
class FormerTablePrivacyTest implements InMemory {
    private static final String FORMER = "sales_cases";
    private static final String LOGIN = "ada@contoso.com";
    private static final String ID = Uuids.of(LOGIN).toString();
    private static final Optional<Secret> KEY = Optional.of(new Secret("0123456789abcdef".repeat(2)));

    @Override
    public StoreFixture newStore() {
        return new MemoryStore(MemoryStore.SEARCH.with(new Capabilities.Upkeep(true, true, false)));
    }

    private static SpList ledByAda(Rig rig, String column) {
        SpList list = rig.site().addList("Cases").addColumn(column, ColumnSpec.person());
        list.add(Values.title("Case").people(column, rig.tenant().addPerson("Ada Quill", LOGIN)));
        return list;
    }

    private static void fork(Rig rig, SpList list, String column) {
        run(rig);
        list.retypeColumn(column, ColumnSpec.text()).edit(1, Values.of().text(column, "Nobody"));
        run(rig);
        assertThat(rig.store().tables()).contains(FORMER, FORMER + "_v2");
    }

    private static void run(Rig rig) {
        assertThat(rig.engine(
                                rig.store()::open,
                                engine -> engine.withMaskKey(() -> KEY).run(RunOptions.DEFAULT))
                        .lists())
                .allMatch(list -> list.failure() == null);
    }

    private static ErasurePlan erase(Rig rig) {
        try (Destination destination = rig.store().open()) {
            StoredCopy copy = new StoredCopy("default", destination, rig.time()).withMaskKey(() -> KEY);
            ErasurePlan plan = copy.planErasure(LOGIN);
            copy.erase(LOGIN);
            return plan;
        }
    }

    private static void assertGone(Rig rig) {
        List.of(ID, LOGIN, "Quill")
                .forEach(text -> assertThat(Leaks.find(rig, text)).as(text).isEmpty());
    }

    /** The second name is stored with a further suffix. */
    @ParameterizedTest
    @ValueSource(strings = {"Lead", "SP_Lead"})
    void anErasedPersonLosesTheirIds(String column, Rig rig) {
        fork(rig, ledByAda(rig, column), column);
        assertThat(Leaks.find(rig, ID)).contains(FORMER);

        ErasurePlan plan = erase(rig);

        assertGone(rig);
        assertThat(plan.rows()).containsEntry(FORMER, 1L);
    }

    @Test
    void anErasedPersonLosesTheirIdsInTheFormerHistory(Rig rig) {
        rig.configure(config -> config.withHistory());
        SpList list = ledByAda(rig, "Lead");
        run(rig);
        assertThat(Leaks.find(rig, ID)).contains(FORMER + "__history");
        fork(rig, list, "Lead");

        erase(rig);

        assertGone(rig);
    }

    @Test
    void aResetNamesAndDropsTheFormerTable(Rig rig) {
        fork(rig, ledByAda(rig, "Lead"), "Lead");
        List<String> named = rig.read(copy -> copy.tablesOf("Cases"));

        rig.reset("Cases");

        assertThat(named).containsExactlyInAnyOrder(FORMER, FORMER + "_v2");
        assertGone(rig);
    }

    @Test
    void anErasedPersonLosesTheirPseudonym(Rig rig) {
        rig.configure(config -> config.masking(Mask.HASH, "Lead"));
        fork(rig, ledByAda(rig, "Lead"), "Lead");
        String pseudonym = String.valueOf(rig.row(FORMER, 1).guid("lead_user_id"));
        assertThat(Leaks.find(rig, pseudonym)).contains(FORMER);

        erase(rig);

        assertThat(Leaks.find(rig, pseudonym)).isEmpty();
    }

    @Test
    void aLookupIntoTheUserListLosesItsText(Rig rig) {
        Principal ada = rig.tenant().addPerson("Ada Quill", LOGIN);
        SpList list = rig.site()
                .addList("Cases")
                .addColumn("Who", ColumnSpec.lookup(rig.site().list("users")));
        list.add(Values.title("Case").by(ada));
        list.edit(1, Values.of().lookup("Who", rig.site().lookupId(ada)));
        fork(rig, list, "Who");
        assertThat(rig.row(FORMER, 1).text("who_value")).isEqualTo("Ada Quill");

        erase(rig);

        assertGone(rig);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Lead", "SP_Lead"})
    void excludingTheColumnRemovesItsIdsAndItsPeople(String column, Rig rig) {
        fork(rig, ledByAda(rig, column), column);

        rig.configure(config -> config.excluding(column));
        run(rig);

        assertGone(rig);
    }

    @Test
    void maskingTheColumnRemovesItsIdsAndItsPeople(Rig rig) {
        fork(rig, ledByAda(rig, "Lead"), "Lead");

        rig.configure(config -> config.masking(Mask.HASH, "Lead"));
        run(rig);

        assertGone(rig);
    }

    @Test
    void excludingAnotherColumnKeepsThePeopleOfTheFormerTable(Rig rig) {
        fork(rig, ledByAda(rig, "Lead").addColumn("Deputy", ColumnSpec.person()), "Lead");

        rig.configure(config -> config.excluding("Deputy"));
        run(rig);

        assertThat(Leaks.find(rig, ID)).contains(FORMER, "sp_users");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Other", "Pay"})
    void anExcludedColumnGoesUnderItsOldTitleToo(String laterTitle, Rig rig) {
        ListSettings byTitle = ListSettings.builder()
                .columnNames(ListSettings.ColumnNames.DISPLAY)
                .build();
        rig.configure(config -> config.defaults(byTitle));
        SpList list = rig.site()
                .addList("Cases")
                .addColumn("Wage", "Pay", ColumnSpec.number())
                .addColumn("Slip", "Pay id", ColumnSpec.text());
        list.add(Values.title("Case").number("Wage", 81234).text("Slip", "A1"));
        run(rig);
        list.retitleColumn("Wage", "Salary");
        fork(rig, list, "Wage");
        list.addColumn("Later", laterTitle, ColumnSpec.text())
                .edit(1, Values.of().text("Later", "Monthly"));
        run(rig);
        assertThat(rig.row(FORMER, 1).get("pay")).isNotNull();

        rig.configure(config -> config.defaults(
                ListSettings.builder().excludeColumns(List.of("Wage")).build().over(byTitle)));
        run(rig);

        assertThat(rig.row(FORMER, 1).get("pay")).isNull();
        assertThat(rig.row(FORMER, 1).text("pay_id")).isEqualTo("A1");
        assertThat(Leaks.find(rig, "Monthly")).contains(FORMER + "_v2");
    }
}

package io.spsync.systemtests.engine;

import static io.spsync.systemtests.engine.ExclusionWordsTest.excluding;
import static io.spsync.systemtests.engine.ExclusionWordsTest.staff;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.source.SiteAddress;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.sandbox.Access;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Value;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.FakeEmbedder;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Rig;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The ways by which an excluded value could get in under another column's name. */
class ExcludedValuesTest implements InMemory {
    @Override
    public StoreFixture newStore() {
        return new MemoryStore(MemoryStore.SEARCH);
    }

    @Test
    void aLookupKeepsItsIdAndGetsNoText(Rig rig) {
        SpList staff = staff(rig);
        pay(rig, staff, "BankAccount");
        rig.configure(config ->
                config.list("Staff", excluding("BankAccount")).list("Pay").withHistory());

        assertThat(Rig.warnings(rig.run(new RunOptions(List.of("Pay"), false, false))))
                .anyMatch(warning -> warning.contains("'Who' keeps its id"));
        staff.edit(1, Values.of().text("BankAccount", "DE89 2"));
        rig.run();

        assertThat(rig.row("sales_pay", 1).integer("who_id")).isEqualTo(1);
        assertThat(Leaks.find(rig, "DE89")).isEmpty();
        rig.assertVerifies();

        rig.configure(config -> config.list("Staff").list("Pay").withHistory()).run();
        assertThat(rig.row("sales_pay", 1).text("who_value")).isEqualTo("DE89 2");
        rig.assertVerifies();
    }

    @Test
    void theDefaultsHoldInATargetThatIsNotCopied(Rig rig) {
        SpList staff = staff(rig);
        pay(rig, staff, "BankAccount");
        rig.configure(config -> config.excluding("Bank account").list("Pay")).run();

        staff.retitleColumn("BankAccount", "Details");
        rig.run();

        assertThat(Leaks.find(rig, "DE89")).isEmpty();
    }

    @Test
    void takingTheTargetOutOfTheConfigLetsNothingIn(Rig rig) {
        pay(rig, staff(rig), "BankAccount");
        rig.configure(config -> config.list("Staff", excluding("BankAccount")).list("Pay"))
                .run();
        rig.reset("Staff");

        rig.configure(config -> config.list("Pay")).run();

        assertThat(Leaks.find(rig, "DE89")).isEmpty();
    }

    @Test
    void aTargetWhoseGrantHasNotArrivedGivesNoText(Rig rig) {
        SpList staff = staff(rig);
        SpList pay = pay(rig, staff, "BankAccount");
        rig.tenant().grant(Access.lists(pay));
        rig.configure(config -> config.address(new SiteAddress.Id(rig.site().id()))
                .list(staff.id().toString(), excluding("Bank account"))
                .list(pay.id().toString()));

        rig.failingRun();

        assertThat(rig.row("sales_pay", 1).integer("who_id")).isEqualTo(1);
        assertThat(Leaks.find(rig, "DE89")).isEmpty();
    }

    @Test
    void aGrantThatLapsesErasesNoText(Rig rig) {
        SpList staff = staff(rig).addColumn("Salary", ColumnSpec.number());
        SpList pay = pay(rig, staff, "BankAccount");
        rig.configure(config -> config.address(new SiteAddress.Id(rig.site().id()))
                        .excluding("Salary")
                        .list(pay.id().toString()))
                .run();

        rig.tenant().grant(Access.lists(pay));
        rig.run();

        assertThat(rig.row("sales_pay", 1).text("who_value")).isEqualTo("DE89");
    }

    @Test
    void aLookupIntoAnExcludedListGetsTextOnlyWhenAskedTo(Rig rig) {
        pay(rig, staff(rig), "Title");
        ExclusionWordsTest.excludeLists(rig, "Staff").run();
        assertThat(rig.row("sales_pay", 1).text("who_value")).isNull();

        Replication.SiteRule site = new Replication.SiteRule(
                new SiteAddress.Url(rig.site().url()), null, null, List.of(), List.of("Staff"));
        rig.use(new Replication(
                        "default",
                        List.of(site),
                        ListSettings.builder().addColumns(List.of("Who")).build(),
                        Replication.Deletes.SOFT))
                .run();

        assertThat(rig.row("sales_pay", 1).text("who_value")).isEqualTo("Ada");
    }

    @Test
    void textsOfEarlierDefinitionsAreErasedFromDeletedRowsAndFrozenColumns(Rig rig) {
        SpList staff = staff(rig);
        SpList pay = pay(rig, staff, "BankAccount").addColumn("Old", ColumnSpec.lookup(staff, "BankAccount"));
        pay.add(Values.of().lookup("Who", 1).lookup("Old", 1));
        rig.run();
        pay.delete(2);
        pay.removeColumn("Old").retypeColumn("Who", ColumnSpec.lookup(staff));
        rig.run();

        rig.configure(config -> config.excluding("BankAccount"));
        assertThat(rig.verify().lists()).allMatch(list -> list.differences() > 0);
        rig.run();

        assertThat(Leaks.find(rig, "DE89")).isEmpty();
        assertThat(rig.row("sales_pay", 1).text("who_value")).isEqualTo("Ada");
        rig.assertVerifies();
    }

    @Test
    void formulasAreLeftOutThroughAChainUntilAddColumnsNamesThem(Rig rig) {
        SpList staff = salaried(rig);
        rig.configure(config -> config.excluding("Salary"));

        assertThat(Rig.warnings(rig.run()))
                .filteredOn(warning -> warning.contains("add_columns"))
                .hasSize(2);
        assertThat(rig.store().columns("sales_staff")).contains("label").doesNotContain("salary", "monthly", "weekly");

        rig.configure(config -> config.defaults(excluding("Salary").toBuilder()
                        .addColumns(List.of("Weekly"))
                        .build()))
                .run();
        assertThat(rig.row("sales_staff", 1).number("weekly")).isEqualTo(2000);

        staff.retypeColumn("Monthly", share("=[Base salary]/6", 6));
        staff.retypeColumn("Weekly", share("=Monthly/4", 24));
        rig.run();
        assertThat(rig.row("sales_staff", 1).number("weekly")).isEqualTo(4000);
        assertThat(rig.store().columns("sales_staff")).doesNotContain("salary", "monthly");
    }

    @Test
    void aRemovedFormulaAndALookupOfAFormulaAreErasedToo(Rig rig) {
        SpList staff = salaried(rig);
        pay(rig, staff, "Monthly");
        rig.run();
        staff.removeColumn("Weekly");
        rig.run();

        rig.configure(config -> config.excluding("Salary")).run();

        assertThat(rig.row("sales_staff", 1).number("weekly")).isNull();
        assertThat(rig.row("sales_staff", 1).number("monthly")).isNull();
        assertThat(rig.row("sales_pay", 1).text("who_value")).isNull();
    }

    @Test
    void aFormulaThatCannotBeTracedIsLeftOut(Rig rig) {
        salaried(rig).addColumn("Daily", share("=[Grundgehalt]/365", 365));

        rig.configure(config -> config.excluding("Salary")).run();

        assertThat(rig.store().columns("sales_staff")).doesNotContain("daily");
    }

    @Test
    void aFormulaThatIsEditedInTheMiddleOfAReadLetsNothingIn(Rig rig) {
        SpList staff = staff(rig).addColumn("Shown", copyOf("Title"));
        pay(rig, staff, "Shown");
        rig.server().beforeRequest(request -> {
            if (request.isDelta()) {
                staff.retypeColumn("Shown", copyOf("BankAccount"));
            }
        });

        for (String list : List.of("Staff", "Pay")) {
            staff.retypeColumn("Shown", copyOf("Title"));
            rig.configure(config -> config.excluding("BankAccount")).run(new RunOptions(List.of(list), false, false));
            assertThat(Leaks.find(rig, "DE89")).isEmpty();
        }
    }

    @Test
    void aLookupFollowsAnEditOfTheFormulaThatItShows(Rig rig) {
        SpList staff = salaried(rig);
        pay(rig, staff, "Weekly");
        rig.configure(config -> config.list("Pay")).run();

        staff.retypeColumn("Monthly", share("=[Base salary]/6", 6));
        staff.retypeColumn("Weekly", share("=Monthly/4", 24));
        rig.run();

        assertThat(rig.row("sales_pay", 1).text("who_value")).isEqualTo("4000");
    }

    @Test
    void aLocationAndItsPartsAndALookupAndItsProjectionsGoTogether(Rig rig) {
        SpList pay = pay(rig, staff(rig), "Title").addProjectedLookup("Who", "BankAccount");
        pay.addColumn("Home", ColumnSpec.location()).addColumn("Office", ColumnSpec.location());

        rig.configure(config -> config.list("Pay", excluding("Who", "Home", "Office: Street")));

        assertThat(rig.discover().lists().get(0).copied())
                .extracting(copied -> copied.source().title())
                .contains("Office: City")
                .noneMatch(title -> title.startsWith("Who") || title.startsWith("Home") || title.equals("Office"));
    }

    @Test
    void anAnonymousSurveyNamesNobody(Rig rig) {
        Principal respondent = rig.tenant().addPerson("Secret Respondent", "secret@contoso.com");
        SpList survey = rig.site().addList("Survey");
        survey.add(Values.title("Too much work").by(respondent));
        survey.edit(1, Values.title("Far too much work").by(respondent));

        rig.configure(config -> config.excluding("Author", "Modified By", "Created", "Modified")
                        .withHistory())
                .run();

        assertThat(rig.rows("sp_users")).isEmpty();
        assertThat(Leaks.find(rig, "secret")).isEmpty();
        assertThat(rig.row("sales_survey", 1).timestamp("sp_created")).isNull();
        assertThat(rig.rows("sales_survey__history"))
                .hasSize(2)
                .allMatch(row -> row.get("sp_editor_id") == null
                        && row.get("sp_valid_from") == null
                        && row.get("sp_valid_to") == null);
        rig.assertVerifies();

        rig.configure(Config::withHistory).run();
        assertThat(rig.user(rig.row("sales_survey", 1).guid("sp_author_id")).text("login"))
                .isEqualTo("secret@contoso.com");
        rig.assertVerifies();
    }

    @Test
    void peopleGoWithTheLastColumnOrListThatPointsAtThem(Rig rig) {
        Principal accused = rig.tenant().addPerson("Secret Accused", "secret@contoso.com");
        Principal shared = rig.tenant().addPerson("Bo Dahl", "bo@contoso.com");
        rig.site()
                .addList("Cases")
                .addColumn("About", ColumnSpec.multiPerson())
                .add(Values.of().people("About", accused, shared));
        rig.site().addList("Tasks").add(Values.title("Plan").by(shared));
        rig.run();

        rig.configure(config -> config.excluding("About")).run();
        assertThat(Leaks.find(rig, "secret")).isEmpty();
        assertThat(Leaks.find(rig, "bo@")).contains("sp_users");

        rig.reset("Tasks");
        assertThat(Leaks.find(rig, "bo@")).isEmpty();
        assertThat(rig.user(rig.row("sales_cases", 1).guid("sp_author_id")).text("login"))
                .isEqualTo("admin@contoso.com");
    }

    @Test
    void aLookupsTextLeavesTheEmbeddingsAndIsNeverSentAgain(Rig rig) {
        pay(rig, staff(rig), "BankAccount");
        FakeEmbedder embedder = new FakeEmbedder();
        rig.embedWith(embedder)
                .configure(config -> config.list("Pay").embedding("model", "Title", "Who"))
                .run();
        assertThat(embedder.drain()).containsExactly("May\nDE89");

        embedder.goDownAfter(0);
        rig.configure(config -> config.excluding("BankAccount").list("Pay").embedding("model", "Title", "Who"))
                .failingRun();
        assertThat(rig.row("sales_pay", 1).get("sp_embedding")).isNull();
        embedder.recover();
        rig.run();

        assertThat(embedder.drain()).containsExactly("May");
    }

    private static SpList pay(Rig rig, SpList staff, String shown) {
        SpList pay = rig.site().addList("Pay").addColumn("Who", ColumnSpec.lookup(staff, shown));
        pay.add(Values.title("May").lookup("Who", 1));
        return pay;
    }

    private static SpList salaried(Rig rig) {
        SpList staff = rig.site()
                .addList("Staff")
                .addColumn("Salary", "Base salary", ColumnSpec.number())
                .addColumn("Monthly", share("=[Base salary]/12", 12))
                .addColumn("Weekly", share("=Monthly/4", 48))
                .addColumn(
                        "Label",
                        ColumnSpec.calculated(
                                "=\"Salary of [Base salary]\"&Title",
                                ColumnType.TEXT,
                                item -> new Value.Text(item.text("Title"))));
        staff.add(Values.title("Ada").number("Salary", 96_000));
        return staff;
    }

    private static ColumnSpec share(String formula, int parts) {
        return ColumnSpec.calculated(
                formula,
                ColumnType.NUMBER,
                item -> new Value.Numeric(
                        BigDecimal.valueOf(item.number("Salary").longValue() / parts)));
    }

    private static ColumnSpec copyOf(String column) {
        return ColumnSpec.calculated("=" + column, ColumnType.TEXT, item -> new Value.Text(item.text(column)));
    }
}

package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.ListSettings.Mask;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is masked or excluded stays so when it comes back with its title, but with another id and internal name. */
class RemadeUnderAnotherNameTest implements InMemory {
    private static final String TITLE = "Annual pay";

    @ParameterizedTest
    @CsvSource({"true, name, false", "true, id, true", "false, name, true", "false, id, false"})
    void aColumnStaysGuarded(boolean masked, String by, boolean reset, Rig rig) {
        SpList staff = withSalary(rig.site().addList("Staff"), "Salary");
        String word = by.equals("id") ? staff.column("Salary").id().toString() : "Salary";
        rig.configure(config -> guard(config, masked, word)).run();
        if (reset) {
            rig.reset("Staff");
        }

        withSalary(staff.removeColumn("Salary"), "Salary0");
        rig.site()
                .addList("Bonus")
                .addColumn("Who", ColumnSpec.lookup(staff, "Salary0"))
                .add(Values.of().lookup("Who", 2));
        rig.run();
        staff.retitleColumn("Salary0", "Reward");
        rig.run();

        assertThat(Leaks.find(rig, "secret")).isEmpty();
        assertThat(rig.store().columns("sales_staff").contains("salary0")).isEqualTo(masked);
        rig.assertVerifies();
    }

    @Test
    void soDoesOneThatIsMadeBeforeTheOldOneIsDeleted(Rig rig) {
        SpList staff = withSalary(rig.site().addList("Staff"), "Salary");
        rig.configure(config -> config.excluding("Salary")).run();
        staff.retitleColumn("Salary", "Old pay");
        rig.run();

        withSalary(staff, "Salary0");
        rig.run();

        assertThat(Leaks.find(rig, "secret")).isEmpty();
    }

    @Test
    void soDoesOneInAListThatIsOnlyLookedUp(Rig rig) {
        SpList staff = withSalary(rig.site().addList("Staff"), "Salary");
        SpList bonus = rig.site().addList("Bonus").addColumn("Who", ColumnSpec.lookup(staff));
        rig.configure(config -> config.list("Staff", ExclusionWordsTest.excluding("Salary"))
                        .list("Bonus"))
                .run();
        rig.configure(config -> config.list("Bonus")).run();

        withSalary(staff.removeColumn("Salary"), "Salary0");
        bonus.addColumn("Pay", ColumnSpec.lookup(staff, "Salary0"))
                .add(Values.of().lookup("Pay", 2));
        rig.run();

        assertThat(Leaks.find(rig, "secret")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void soDoesOneThatASiteOfACombinedTableHadRemadeBeforeItWasCopied(boolean masked, Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2);
        withSalary(sites.risks(0), "Salary0");
        withSalary(sites.risks(1), "Salary");

        sites.configure(config -> guard(config, masked, "Salary"));
        rig.oneThread().run();

        assertThat(Leaks.find(rig, "secret")).isEmpty();
    }

    @Test
    void aColumnThatHadTheSameTitleAllAlongKeepsItsValues(Rig rig) {
        SpList staff = withSalary(rig.site().addList("Staff"), "Salary");
        staff.addColumn("Band", TITLE, ColumnSpec.text()).edit(1, Values.of().text("Band", "B"));
        rig.configure(config -> config.excluding("Salary")).run();

        staff.removeColumn("Salary");
        rig.run();

        assertThat(rig.row("sales_staff", 1).text("band")).isEqualTo("B");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLaterTitleIsGuardedInEverySiteOfACombinedTable(boolean masked, Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 1);
        withSalary(sites.risks(0), "field_3");
        sites.configure(config -> guard(config, masked, TITLE));
        rig.run();
        sites.risks(0).retitleColumn("field_3", "Reward");
        rig.run();

        sites.risks(0).removeColumn("field_3").addColumn("Reward", ColumnSpec.text());
        sites.risks(0).add(Values.title("Ada").text("Reward", "secret"));
        sites.add()
                .list("Risks")
                .addColumn("field_7", "Reward", ColumnSpec.text())
                .add(Values.title("Bo").text("field_7", "secret"));
        rig.run();

        assertThat(Leaks.find(rig, "secret")).isEmpty();
    }

    @Test
    void aTitleIsNotGuardedForSharingAnInternalNameWithAnotherSitesColumn(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 3);
        withSalary(sites.risks(0), "field_3");
        sites.risks(1).addColumn("field_3", "Comments", ColumnSpec.text());
        withComments(sites.risks(2));

        sites.configure(config -> config.excluding(TITLE));
        rig.oneThread().run();

        assertThat(sites.row(TemplateSites.RISKS, "Note").text("comments")).isEqualTo("kept");
        assertThat(Leaks.find(rig, "secret")).isEmpty();
    }

    @Test
    void aSiteThatJoinsErasesNoColumnThatOtherSitesHaveCopied(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2);
        withSalary(sites.risks(0), "field_3");
        withComments(sites.risks(1));
        sites.configure(config -> config.excluding("field_3"));
        rig.run();
        sites.add().list("Risks").addColumn("field_3", "Comments", ColumnSpec.text());
        rig.run();

        sites.add().list("Risks").addColumn("Comments", ColumnSpec.text());
        rig.run();
        rig.run();

        assertThat(sites.row(TemplateSites.RISKS, "Note").text("comments")).isEqualTo("kept");
        assertThat(Leaks.find(rig, "secret")).isEmpty();
    }

    @Test
    void aListStaysExcluded(Rig rig) {
        SpList salaries = rig.site().addList("Salaries", TITLE);
        rig.site().addList("Projects");
        rig.configure(config -> config.excludingLists("Salaries")).run();

        rig.site().deleteList(salaries);
        rig.site().addList("Salaries1", TITLE).add(Values.title("secret"));

        assertThat(rig.run().lists()).extracting(list -> list.list().title()).containsExactly("Projects");
    }

    private static Config guard(Config config, boolean masked, String word) {
        return masked ? config.masking(Mask.HASH, word) : config.excluding(word);
    }

    private static void withComments(SpList list) {
        list.addColumn("Comments", ColumnSpec.text()).add(Values.title("Note").text("Comments", "kept"));
    }

    private static SpList withSalary(SpList list, String name) {
        list.addColumn(name, TITLE, ColumnSpec.text()).add(Values.title("Ada").text(name, "secret"));
        return list;
    }
}

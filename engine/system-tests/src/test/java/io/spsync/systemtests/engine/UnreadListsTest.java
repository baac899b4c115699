package io.spsync.systemtests.engine;

import static io.spsync.systemtests.engine.ExclusionWordsTest.excluding;
import static io.spsync.systemtests.engine.ExclusionWordsTest.staff;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Value;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.FakeEmbedder;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Rig;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Exclusions reach the tables of lists that no run reads any more. */
class UnreadListsTest implements InMemory {
    @Override
    public StoreFixture newStore() {
        return new MemoryStore(MemoryStore.SEARCH);
    }

    @Test
    void aListThatLeftTheConfigLosesTheTextOfAnExcludedColumnUntilBothAreBack(Rig rig) {
        SpList staff = staff(rig);
        rig.site()
                .addList("Pay")
                .addColumn("Who", ColumnSpec.lookup(staff, "BankAccount"))
                .addColumn("Many", ColumnSpec.multiLookup(staff, "BankAccount"))
                .add(Values.title("May").lookup("Who", 1).lookup("Many", 1));
        rig.embedWith(new FakeEmbedder())
                .configure(config -> config.withHistory().embedding("model", "Title", "Who"))
                .run();

        rig.configure(config -> config.list("Staff", excluding("BankAccount")));

        assertThat(rig.run().warnings()).anyMatch(warning -> warning.contains("erased from sales_pay"));
        assertThat(Leaks.find(rig, "DE89")).isEmpty();
        assertThat(rig.row("sales_pay", 1).get("sp_embedding")).isNull();
        assertThat(rig.row("sales_pay", 1).integer("who_id")).isEqualTo(1);
        assertThat(rig.row("sales_pay", 1).text("title")).isEqualTo("May");
        assertThat(rig.run().warnings()).noneMatch(warning -> warning.contains("erased"));

        rig.configure(Config::withHistory).run();
        assertThat(rig.row("sales_pay", 1).text("who_value")).isEqualTo("DE89");
        rig.assertVerifies();
    }

    @Test
    void aDeletedListLosesTheColumnsAndPeopleThatTheDefaultsExclude(Rig rig) {
        SpList staff = staff(rig)
                .addColumn(
                        "Shown",
                        ColumnSpec.calculated(
                                "=BankAccount", ColumnType.TEXT, item -> new Value.Text(item.text("BankAccount"))));
        staff.edit(1, Values.title("Ada B.").by(rig.tenant().addPerson("Secret Editor", "secret@contoso.com")));
        rig.site().addList("Projects");
        rig.run();
        rig.site().deleteList(staff);

        rig.configure(config -> config.excluding("BankAccount", "Modified By")).failingRun();

        assertThat(Leaks.find(rig, "DE89")).isEmpty();
        assertThat(Leaks.find(rig, "secret@")).isEmpty();
        assertThat(rig.row("sales_staff", 1).text("title")).isEqualTo("Ada B.");
    }

    @Test
    void aStandardColumnIsKnownByItsId(Rig rig) {
        staff(rig);
        rig.site().addList("Projects");
        rig.run();
        assertThat(rig.row("sales_staff", 1).get("sp_author_id")).isNotNull();

        rig.configure(config -> config.list("Projects").excluding("1df5e554-ec7e-46a6-901d-d85a3881cb18"))
                .run();

        assertThat(rig.row("sales_staff", 1).get("sp_author_id")).isNull();
    }

    @Test
    void aLookupLosesItsTextWhenItsTargetHasLeftTheConfigToo(Rig rig) {
        rig.site()
                .addList("Pay")
                .addColumn("Who", ColumnSpec.lookup(staff(rig), "BankAccount"))
                .add(Values.title("May").lookup("Who", 1));
        rig.site().addList("Projects");
        rig.run();

        rig.configure(config -> config.list("Projects").excluding("Bank*")).run();

        assertThat(Leaks.find(rig, "DE89")).isEmpty();
        assertThat(rig.row("sales_pay", 1).integer("who_id")).isEqualTo(1);
    }

    @Test
    void anExcludedLookupTakesItsAdditionalColumnsWithIt(Rig rig) {
        rig.site()
                .addList("Pay")
                .addColumn("Who", ColumnSpec.lookup(staff(rig), "Title"))
                .addProjectedLookup("Who", "BankAccount")
                .add(Values.title("May").lookup("Who", 1));
        rig.run();
        assertThat(rig.row("sales_pay", 1).toString()).contains("DE89");

        rig.configure(config -> config.list("Staff").excluding("Who")).run();

        assertThat(rig.row("sales_pay", 1).toString()).doesNotContain("DE89");
    }

    @Test
    void aCalculatedColumnInAddColumnsKeepsItsValues(Rig rig) {
        staff(rig)
                .addColumn(
                        "Country",
                        ColumnSpec.calculated(
                                "=LEFT(BankAccount,2)",
                                ColumnType.TEXT,
                                item -> new Value.Text(item.text("BankAccount").substring(0, 2))));
        rig.site().addList("Projects");
        rig.run();

        rig.configure(config -> config.list("Projects")
                        .defaults(excluding("BankAccount").toBuilder()
                                .addColumns(List.of("Country"))
                                .build()))
                .run();

        assertThat(Leaks.find(rig, "DE89")).isEmpty();
        assertThat(rig.row("sales_staff", 1).text("country")).isEqualTo("DE");
    }

    @Test
    void theListsOfAnotherConfigFileAreLeftAlone(Rig rig) {
        staff(rig);
        rig.site().addList("Projects");
        rig.use(Config.of(rig.site()).list("Staff").replication().from("a.yaml"))
                .run();

        rig.use(Config.of(rig.site())
                        .list("Projects")
                        .excluding("Bank*")
                        .replication()
                        .from("b.yaml"))
                .run();

        assertThat(rig.row("sales_staff", 1).text("bank_account")).isEqualTo("DE89");
    }
}

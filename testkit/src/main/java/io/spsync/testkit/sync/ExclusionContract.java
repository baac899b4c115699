package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Value;
import io.spsync.sandbox.Values;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is left out is erased by every path that it came in by. */
public interface ExclusionContract extends UsesRig {
    @Test
    default void anExclusionErasesLookupTextsFormulasAndPeopleToo(Rig rig) {
        Principal respondent = rig.tenant().addPerson("Secret Respondent", "secret@contoso.com");
        SpList staff = rig.site().addList("Staff").addColumn("Account", ColumnSpec.text());
        staff.addColumn(
                "Masked",
                ColumnSpec.calculated("=Account", ColumnType.TEXT, item -> new Value.Text(item.text("Account"))));
        staff.addColumn("Illness", ColumnSpec.choice("secret one"))
                .addColumn("Others", ColumnSpec.multiChoice("secret two"));
        staff.add(Values.title("Ada").text("Account", "secret-iban").by(respondent));
        SpList pay = rig.site()
                .addList("Pay")
                .addColumn("Who", ColumnSpec.lookup(staff, "Account"))
                .addColumn("Also", ColumnSpec.multiLookup(staff))
                .addProjectedLookup("Also", "Account");
        pay.generate(2, id -> Values.title("May").lookup("Who", 1).lookup("Also", 1));
        rig.configure(Config::withHistory).run();
        pay.delete(2);
        rig.run();
        assertThat(Leaks.find(rig, "secret")).contains("sales_pay", "sales_pay__history", "sp_users");

        rig.configure(config -> config.excluding("Account", "Illness", "Others", "Author", "Editor")
                        .withHistory())
                .run();

        assertThat(Leaks.find(rig, "secret")).isEmpty();
        assertThat(rig.row("sales_pay", 1).integer("who_id")).isEqualTo(1);
        assertThat(rig.row("sales_pay__also", 1).text("lookup_value")).isEqualTo("Ada");
        assertThat(rig.row("sales_pay__also_account", 1).integer("lookup_id")).isEqualTo(1);
        assertThat(rig.row("sales_staff__history", 1).guid("sp_editor_id")).isNull();
        rig.assertVerifies();
    }

    @Test
    default void aColumnThatSomebodyElseAddedIsNeverWritten(Rig rig) {
        SpList list = rig.site().addList("Cases");
        list.add(Values.title("First"));
        rig.run();
        Table mine = new Table(
                "sales_cases",
                List.of(
                        Column.required("sp_item_id", DataType.INTEGER).as(Column.Use.ID),
                        Column.nullable("review_note", DataType.TEXT)),
                1);
        try (Destination destination = rig.store().open()) {
            destination.evolve(mine);
            destination.commit(new Batch(List.of(Write.patch(mine, List.of(Row.of(1L, "checked")))), List.of()));
        }

        list.addColumn("ReviewNote", ColumnSpec.text()).edit(1, Values.of().text("ReviewNote", "theirs"));
        rig.run();

        assertThat(rig.row("sales_cases", 1).text("review_note")).isEqualTo("checked");
        assertThat(rig.row("sales_cases", 1).text("review_note_2")).isEqualTo("theirs");
    }
}

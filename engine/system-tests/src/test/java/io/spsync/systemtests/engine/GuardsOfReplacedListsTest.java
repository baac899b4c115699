package io.spsync.systemtests.engine;

import static io.spsync.testkit.sync.Adoptions.OFFSET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.engine.ListSettings.ColumnNames;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.RunOptions;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Value;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Adoptions;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Masked;
import io.spsync.testkit.sync.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Exclusions, masks and holds, when a list is deleted or is imported again with its columns in another order. */
class GuardsOfReplacedListsTest implements InMemory {
    private static final String STAFF = "sales_staff";

    @Test
    void valuesFollowTheirTitles(Rig rig) {
        imported(rig, "Pay", "Room");
        rig.configure(GuardsOfReplacedListsTest::byTitle).run();
        imported(rig, "Room", "Pay");

        adoptAndRun(rig);

        assertThat(rig.rows(STAFF)).map(row -> row.get("pay")).containsExactly("Pay value", "Pay value");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWordForAPositionIsRefusedAndOneForATitleFollows(boolean masks, Rig rig) {
        imported(rig, "Pay", "Room");
        guard(rig, masks, "field_1", "Pay").run();
        imported(rig, "Room", "Pay");
        assertThatThrownBy(() -> Adoptions.lists(rig)).hasMessageContainingAll("'field_1'", "nothing was changed");

        guard(rig, masks, "Pay");
        adoptAndRun(rig);

        assertThat(Leaks.find(rig, "Pay value")).isEmpty();
        if (masks) {
            assertThat(rig.rows(STAFF)).allMatch(row -> Masked.hash("Pay value").equals(row.get("pay")));
        }
    }

    @Test
    void anExcludedPositionIsTrustedOnlyWhileNoColumnIsNew(Rig rig) {
        imported(rig, "Room", "Pay");
        guard(rig, false, "field_2").run();
        imported(rig, "Room", "Pay");
        adoptAndRun(rig);

        imported(rig, "Room", "Desk", "Pay");

        assertThatThrownBy(() -> Adoptions.lists(rig)).hasMessageContaining("copy field_3 in clear");
    }

    @Test
    void aPatternMustFindAsManyColumnsAsItLost(Rig rig) {
        rig.site()
                .addList("Staff")
                .addColumn("Salary", "Pay", ColumnSpec.text())
                .addColumn("SalaryBand", ColumnSpec.text());
        guard(rig, false, "Salary*").run();

        imported(rig, "Pay", "Salary band");

        assertThatThrownBy(() -> Adoptions.lists(rig)).hasMessageContaining("copy field_1 in clear");
    }

    @Test
    void aHeldColumnStaysHeldInAnotherPosition(Rig rig) {
        SpList staff = imported(rig, "Room");
        rig.configure(config -> byTitle(config).holdingColumns()).run();
        staff.addColumn("field_2", "Medical", ColumnSpec.text());
        rig.run();
        imported(rig, "Medical");
        assertThatThrownBy(() -> Adoptions.lists(rig)).hasMessageContaining("was 'Room' and is now 'Medical'");

        imported(rig, "Medical", "Room");
        adoptAndRun(rig);

        assertThat(Leaks.find(rig, "Medical value")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLookupLosesWhatADeletedListsFormulaShowed(boolean masks, Rig rig) {
        SpList staff = imported(rig, "Pay")
                .addColumn(
                        "Label",
                        ColumnSpec.calculated("=[Pay]", ColumnType.TEXT, item -> new Value.Text(item.text("field_1"))));
        rig.site()
                .addList("Badges")
                .addColumn("Who", ColumnSpec.lookup(staff, "Label"))
                .add(Values.title("Badge").lookup("Who", 1));
        rig.configure(Config::withHistory).run();
        rig.site().deleteList(staff);
        rig.attempt(RunOptions.DEFAULT);
        assertThat(Leaks.find(rig, "Pay value")).contains("sales_badges__history");

        guard(rig, masks, "Pay").attempt(RunOptions.DEFAULT);

        assertThat(Leaks.find(rig, "Pay value")).isEmpty();
    }

    private static Rig guard(Rig rig, boolean masks, String... words) {
        return rig.configure(config -> byTitle(masks ? config.masking(Mask.HASH, words) : config.excluding(words))
                .withHistory());
    }

    private static Config byTitle(Config config) {
        return config.defaults(config.replication().defaults().toBuilder()
                .columnNames(ColumnNames.DISPLAY)
                .build());
    }

    private static void adoptAndRun(Rig rig) {
        Adoptions.lists(rig);
        rig.run();
        assertThat(rig.row(STAFF, 1).get("room")).isEqualTo("Room value");
        assertThat(rig.row(STAFF, OFFSET + 1).get("room")).isEqualTo("Room value");
        rig.assertVerifies();
    }

    /** Replaces the list, with the internal names that an import from a spreadsheet gives. */
    private static SpList imported(Rig rig, String... titles) {
        rig.site().lists().stream()
                .filter(list -> list.name().equals("Staff"))
                .toList()
                .forEach(rig.site()::deleteList);
        SpList staff = rig.site().addList("Staff");
        Values item = Values.title("Ada");
        for (int i = 1; i <= titles.length; i++) {
            staff.addColumn("field_" + i, titles[i - 1], ColumnSpec.text());
            item = item.text("field_" + i, titles[i - 1] + " value");
        }
        staff.add(item);
        return staff;
    }
}

package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.ListSettings;
import io.spsync.sandbox.Column;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Rig;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Columns that leave a list, and built-in ones that the config asks for. */
class ColumnChangesTest implements InMemory {
    @Test
    void aRemovedColumnIsAnnouncedOnceAndKeepsItsValues(Rig rig) {
        SpList list = rig.site().addList("Cases").addColumn("Status", ColumnSpec.text());
        list.add(Values.of().text("Status", "Open"));
        rig.configure(Config::withViews).run();

        list.removeColumn("Status").addColumn("Status0", "Status", ColumnSpec.text());
        list.edit(1, Values.of().text("Status0", "Closed"));

        assertThat(Rig.warnings(rig.run()))
                .anyMatch(warning -> warning.contains("was removed") && warning.contains("Status0"));
        assertThat(rig.row("sales_cases", 1).text("status")).isEqualTo("Open");
        assertThat(rig.row("v_sales_cases", 1).text("status")).isNull();
        assertThat(rig.row("v_sales_cases", 1).text("status0")).isEqualTo("Closed");
        assertThat(Rig.warnings(rig.run())).noneMatch(warning -> warning.contains("was removed"));
    }

    @Test
    void aSiteColumnThatReturnsUnderItsIdForks(Rig rig) {
        SpList list = rig.site()
                .addList("Cases")
                .addColumn("Region", ColumnSpec.text())
                .addColumn("Tags", ColumnSpec.multiChoice("A", "B"));
        list.add(Values.of().text("Region", "North").choices("Tags", "A"));
        rig.run();
        Column region = list.column("Region");
        Column tags = list.column("Tags");
        list.removeColumn("Region").removeColumn("Tags");
        rig.run();

        list.addColumnAgain(region).addColumnAgain(tags).edit(1, Values.of().choices("Tags", "B"));

        assertThat(Rig.warnings(rig.run()))
                .anyMatch(warning -> warning.contains("added again") && warning.contains("region_v2"));
        assertThat(rig.row("sales_cases", 1).text("region")).isEqualTo("North");
        assertThat(rig.row("sales_cases", 1).text("region_v2")).isNull();
        assertThat(rig.row("sales_cases__tags", 1).text("value")).isEqualTo("A");
        assertThat(rig.row("sales_cases__tags_v2", 1).text("value")).isEqualTo("B");
        rig.assertVerifies();
    }

    @Test
    void aBuiltInColumnIsCopiedWhileTheConfigNamesIt(Rig rig) {
        rig.site().addList("Cases").addColumn("Kind", "Type", ColumnSpec.text()).add(Values.title("First"));
        ListSettings included =
                new ListSettings(null, List.of("Type", "_UIVersionString"), List.of(), Map.of(), null, null);

        rig.configure(config -> config.defaults(
                        included.toBuilder().addColumns(List.of("FileDirRef")).build()))
                .run();

        assertThat(rig.store().columns("sales_cases"))
                .filteredOn(name -> !name.startsWith("sp_"))
                .containsExactlyInAnyOrder("kind", "ui_version_string", "file_dir_ref");
        assertThat(rig.row("sales_cases", 1).text("ui_version_string")).isEqualTo("1.0");
        assertThat(rig.row("sales_cases", 1).text("file_dir_ref")).isEqualTo("/sites/sales/Lists/Cases");
        rig.assertVerifies();

        rig.configure(config -> config).run();
        rig.run();
        assertThat(rig.row("sales_cases", 1).text("ui_version_string")).isNull();
        assertThat(rig.row("sales_cases", 1).text("file_dir_ref")).isNull();
    }
}

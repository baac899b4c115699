package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Capabilities;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import org.junit.jupiter.api.Test;

/** Deletes, restores and schema changes. */
public interface ChangeContract extends UsesRig {
    @Test
    default void aDeletedItemKeepsItsRowsUntilDeletesAreHard(Rig rig) {
        SpList list = rig.site().addList("Projects").addColumn("Tags", ColumnSpec.multiChoice("A", "B"));
        int kept = list.add(Values.title("Kept").choices("Tags", "A"));
        int back = list.add(Values.title("Back").choices("Tags", "A", "B"));
        int gone = list.add(Values.title("Gone").choices("Tags", "B"));
        int last = list.add(Values.title("Last").choices("Tags", "B"));
        rig.run();
        StoredRow untouched = rig.row("sales_projects", kept);

        list.delete(back);
        list.delete(gone);
        assertThat(rig.run().lists().get(0).deleted()).isEqualTo(2);
        if (rig.capabilities().upkeep().removesDeleted()) {
            assertThat(rig.rows("sales_projects")).hasSize(2);
            assertThat(rig.rows("sales_projects__tags"))
                    .extracting(row -> (int) row.id("sp_item_id"))
                    .containsExactly(kept, last);
        } else {
            StoredRow marked = rig.row("sales_projects", back);
            assertThat(marked.timestamp("sp_deleted_at"))
                    .isEqualTo(rig.time().now())
                    .isEqualTo(marked.timestamp("sp_synced_at"));
            assertThat(marked.text("title")).isEqualTo("Back");
            assertThat(rig.rows("sales_projects__tags", back)).hasSize(2);
        }

        list.restore(back);
        list.delete(last);
        rig.configure(Config::hardDeletes).run();
        assertThat(rig.rows("sales_projects"))
                .extracting(row -> row.text("title"))
                .containsExactly("Kept", "Back");
        assertThat(rig.liveIds("sales_projects")).containsExactly(kept, back);
        assertThat(rig.rows("sales_projects__tags"))
                .extracting(row -> (int) row.id("sp_item_id"))
                .containsExactly(kept, back, back);
        assertThat(rig.row("sales_projects", kept)).isEqualTo(untouched);
    }

    @Test
    default void addedRemovedAndRetypedColumnsLoseNoValue(Rig rig) {
        SpList list = rig.site()
                .addList("Projects")
                .addColumn("Budget", ColumnSpec.number())
                .addColumn("Stage", ColumnSpec.text())
                .addColumn("Code", ColumnSpec.text())
                .addColumn("Old", ColumnSpec.text());
        int edited = list.add(Values.title("A")
                .number("Budget", 12.5)
                .text("Stage", "Open")
                .text("Code", "x")
                .text("Old", "kept"));
        int idle = list.add(Values.title("B").number("Budget", 7));
        rig.run();

        list.retypeColumn("Budget", ColumnSpec.currency())
                .retypeColumn("Stage", ColumnSpec.richText())
                .recreateColumn("Code", ColumnSpec.text())
                .removeColumn("Old")
                .addColumn("Tags", ColumnSpec.multiChoice("A"));
        String longStage = "s".repeat(5000);
        list.edit(
                edited,
                Values.of()
                        .number("Budget", 99)
                        .text("Stage", longStage)
                        .text("Code", "y")
                        .choices("Tags", "A"));
        if (rig.capabilities().upkeep().forksTables()) {
            assertThat(Rig.warnings(rig.run()))
                    .anyMatch(warning ->
                            warning.contains("sales_projects keeps") && warning.contains("sales_projects_v2"))
                    .noneMatch(warning -> warning.contains("dropped"));
            assertThat(rig.row("sales_projects", edited).number("budget")).isEqualTo(12.5);
            assertThat(rig.row("sales_projects", edited).text("old")).isEqualTo("kept");
            StoredRow fresh = rig.row("sales_projects_v2", edited);
            assertThat(fresh.decimal("budget")).isEqualByComparingTo("99");
            assertThat(fresh.text("stage")).isEqualTo(longStage);
            assertThat(fresh.text("code")).isEqualTo("y");
            assertThat(rig.row("sales_projects_v2", idle).decimal("budget")).isEqualByComparingTo("7");
            assertThat(rig.rows("sales_projects_v2__tags", edited)).hasSize(1);
            rig.assertVerifies();
            return;
        }
        assertThat(Rig.warnings(rig.run()))
                .anyMatch(warning -> warning.contains("budget keeps") && warning.contains("budget_v2"));

        StoredRow row = rig.row("sales_projects", edited);
        assertThat(row.number("budget")).isEqualTo(12.5);
        assertThat(row.decimal("budget_v2")).isEqualByComparingTo("99");
        assertThat(rig.row("sales_projects", idle).decimal("budget_v2")).isEqualByComparingTo("7");
        assertThat(row.text("stage")).isEqualTo(longStage);
        assertThat(row.columns()).doesNotContain("stage_v2");
        assertThat(row.text("code")).isEqualTo("x");
        assertThat(row.text("code_v2")).isEqualTo("y");
        assertThat(row.text("old")).isEqualTo("kept");
        assertThat(rig.rows("sales_projects__tags", edited)).hasSize(1);
    }

    @Test
    default void anExcludedColumnIsErasedFromDeletedRowsChildrenAndIssuesToo(Rig rig) {
        SpList list = rig.site()
                .addList("Staff")
                .addColumn("Account", ColumnSpec.text())
                .addColumn("Banks", ColumnSpec.multiChoice("A"));
        int stays = list.add(Values.title("A").text("Account", "NO12\0").choices("Banks", "A"));
        int left = list.add(Values.title("B").text("Account", "NO34").choices("Banks", "A"));
        rig.run();
        list.delete(left);
        rig.run();

        rig.configure(config -> config.excluding("Account", "Banks")).run();
        assertThat(rig.rows("sales_staff"))
                .hasSize(rig.capabilities().upkeep().removesDeleted() ? 1 : 2)
                .allMatch(row -> row.get("account") == null && row.get("title") != null);
        assertThat(rig.rows("sales_staff__banks")).isEmpty();
        assertThat(rig.rows("sp_sync_issues")).isEmpty();

        rig.configure(config -> config).run();
        assertThat(rig.row("sales_staff", stays).text("account")).startsWith("NO12");
        assertThat(rig.rows("sales_staff__banks", stays)).hasSize(1);
    }

    @Test
    default void aSitesNewAddressReachesLiveAndDeletedFilesAndComments(Rig rig) {
        SpList docs = rig.site().addLibrary("Docs");
        docs.files().addFile(0, "kept.pdf", 10);
        docs.files().addFile(0, "gone.pdf", 10);
        rig.run();
        docs.delete(2);
        rig.site().moveTo("/sites/revenue");

        rig.run();

        assertThat(rig.liveIds("sales_docs")).containsExactly(1);
        assertThat(rig.rows("sales_docs")).allSatisfy(row -> {
            assertThat(row.get("file_url")).isEqualTo(docs.url() + "/" + row.text("file_name"));
            assertThat(row.get("file_folder_path")).isEqualTo("/sites/revenue/Docs");
        });
        if (rig.capabilities().reporting() == Capabilities.Reporting.VIEWS_AND_COMMENTS) {
            assertThat(rig.store().comments("sales_docs").get(StoreFixture.TABLE_ITSELF))
                    .contains(docs.url());
        }
    }
}

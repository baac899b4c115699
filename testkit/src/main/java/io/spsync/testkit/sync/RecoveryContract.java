package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.engine.VerifyReport;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Fault;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;

/** What a run does about a destination that is not as it was left. */
public interface RecoveryContract extends UsesRig {
    @Test
    default void whatSomeoneDroppedOrEmptiedIsRebuilt(Rig rig) {
        for (String name : List.of("Dropped", "Emptied", "Narrowed")) {
            rig.site()
                    .addList(name)
                    .addColumn("Tags", ColumnSpec.multiChoice("A"))
                    .add(Values.title(name).choices("Tags", "A"));
        }
        rig.run();
        rig.store().dropTable("sales_dropped");
        rig.store().emptyTable("sales_emptied");
        rig.store().dropColumn("sales_narrowed", "title");
        rig.store().dropTable("sales_narrowed__tags");
        rig.store().emptyTable("sp_users");

        rig.run();
        for (String name : List.of("Dropped", "Emptied", "Narrowed")) {
            String table = "sales_" + name.toLowerCase(Locale.ROOT);
            assertThat(rig.row(table, 1).text("title")).isEqualTo(name);
            assertThat(rig.rows(table + "__tags")).hasSize(1);
        }
        assertThat(rig.user(rig.row("sales_dropped", 1).guid("sp_author_id")).text("login"))
                .isNotBlank();
    }

    @Test
    default void aStoppedFirstReadResumesWhereItStopped(Rig rig) {
        rig.tenant().maxPageSize(10);
        SpList list = rig.site().addList("Projects").generate(45, id -> Values.title("Item " + id));
        AtomicInteger pages = new AtomicInteger();
        rig.server()
                .faults()
                .always(
                        request -> request.isDelta() && pages.incrementAndGet() > 3,
                        Fault.error(500, "generalException"));
        rig.failingRun();
        assertThat(rig.rows("sales_projects")).hasSize(30);

        rig.server().faults().clear();
        rig.server().log().clear();
        list.delete(3);
        assertThat(rig.run().lists().get(0).added()).isEqualTo(15);
        assertThat(rig.liveIds("sales_projects")).hasSize(44).doesNotContain(3);
        assertThat(rig.server().log().count(request -> request.isDelta() && !request.hasToken()))
                .isZero();
    }

    @Test
    default void anotherOwnersTableIsLeftAloneUntilItIsReset(Rig rig) {
        rig.site().addList("Projects").add(Values.title("Apollo"));
        rig.run();
        rig.site().addList("Notes").add(Values.title("Theirs"));
        rig.store().createForeignTable("sales_notes");
        assertThat(rig.failingRun().code()).isEqualTo(ErrorCode.NAME_TAKEN);
        assertThat(rig.rows("sales_notes")).extracting(row -> row.text("note")).containsExactly("mine");

        rig.configure(config -> config.named("second").list("Projects"));
        assertThat(rig.failingRun())
                .hasMessageContaining("replication 'default'")
                .hasMessageContaining("spsync adopt CONFIG --from");

        rig.configure(config -> config).reset("Projects");
        assertThat(rig.store().tables()).doesNotContain("sales_projects");
        rig.configure(config -> config.named("second").list("Projects")).run();
        assertThat(rig.row("sales_projects", 1).text("title")).isEqualTo("Apollo");
    }

    @Test
    default void verifyFindsEachKindOfDamageAndRepairMendsIt(Rig rig) {
        SpList list = rig.site()
                .addList("Projects")
                .addColumn("Budget", ColumnSpec.currency())
                .addColumn("Tags", ColumnSpec.multiChoice("A", "B"))
                .generate(
                        8, id -> Values.title("Item " + id).number("Budget", id).choices("Tags", "A", "B"));
        rig.run();
        list.delete(8);
        rig.run();

        StoreFixture store = rig.store();
        LongFunction<StoredRow> item = id -> StoredRow.of("sp_item_id", id);
        StoredRow model = rig.row("sales_projects", 1);
        store.deleteRow("sales_projects", item.apply(1));
        store.setCell(
                "sales_projects", item.apply(2), "sp_deleted_at", rig.time().now());
        store.setCell("sales_projects", item.apply(3), "title", "item 3");
        store.setCell("sales_projects", item.apply(4), "budget", new BigDecimal("4.0001"));
        store.deleteRow("sales_projects__tags", item.apply(5).with("ordinal", 1L));
        store.setCell("sales_projects__tags", item.apply(6).with("ordinal", 0L), "value", "B");
        store.insertRow(
                "sales_projects__tags", item.apply(7).with("ordinal", 2L).with("value", "A"));
        if (rig.capabilities().upkeep().removesDeleted()) {
            store.insertRow("sales_projects", model.with("sp_item_id", 8L));
        } else {
            store.setCell("sales_projects", item.apply(8), "sp_deleted_at", null);
        }
        store.insertRow("sales_projects", model.with("sp_item_id", 90L));
        store.insertRow(
                "sales_projects__tags", item.apply(91).with("ordinal", 0L).with("value", "A"));
        store.setCell("sp_users", StoredRow.of("id", model.guid("sp_author_id")), "display_name", "Nobody");

        assertThat(rig.verify().lists().get(0).examples())
                .extracting(difference -> difference.kind() + " " + difference.itemId())
                .containsExactlyInAnyOrder(
                        "MISSING 1",
                        "MISSING 2",
                        "DIFFERENT 3",
                        "DIFFERENT 4",
                        "DIFFERENT 5",
                        "DIFFERENT 6",
                        "DIFFERENT 7",
                        "EXTRA 8",
                        "EXTRA 90",
                        "EXTRA 91",
                        "PERSON null");

        VerifyReport.ListCheck repaired = rig.repair().lists().get(0);
        assertThat(repaired.repaired()).isEqualTo(11);
        assertThat(repaired.differences()).isZero();
        assertThat(rig.liveIds("sales_projects")).containsExactly(1, 2, 3, 4, 5, 6, 7);
        assertThat(rig.row("sales_projects", 3).text("title")).isEqualTo("Item 3");
        assertThat(rig.rows("sales_projects__tags"))
                .hasSize(rig.capabilities().upkeep().removesDeleted() ? 14 : 16);
    }
}

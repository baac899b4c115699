package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code permissions: true} on any store. */
public interface PermissionContract extends UsesRig {
    @Test
    default void permissionsFollowItemsAndAreErasedWhenTurnedOff(Rig rig) {
        Principal ana = rig.tenant().addPerson("Ana Ruiz", "ana@contoso.com");
        SpList list = rig.site().addList("Projects").addColumn("Tags", ColumnSpec.multiChoice("Steel", "Glass"));
        int kept = list.add(Values.title("Bridge"));
        int gone = list.add(Values.title("Tunnel"));
        rig.configure(Config::withPermissions).run();
        assertThat(rig.rows("sales_projects__permissions")).hasSize(6);

        list.permissions().restrict(kept, ana);
        list.edit(kept, Values.of().choices("Tags", "Steel"));
        list.delete(gone);
        rig.run();
        assertThat(rig.rows("sales_projects__permissions"))
                .extracting(
                        row -> row.id("sp_item_id") + " " + row.text("principal_name") + " " + row.text("access_level"))
                .containsExactly("1 Ana Ruiz read", "1 Sales Owners owner");
        boolean groups = rig.capabilities().search().strings();
        if (groups) {
            assertThat(rig.row("sales_projects__tags", kept).get("permitted_groups"))
                    .isEqualTo(List.of(
                            ana.objectId().toString(), "sitegroup:" + rig.site().collectionId() + ":3"));
        }

        rig.configure(config -> config).run();
        assertThat(rig.store().tables()).doesNotContain("sales_projects__permissions");
        for (String table : List.of("sales_projects", "sales_projects__tags")) {
            assertThat(rig.store().columns(table).contains("permitted_groups")).isEqualTo(groups);
            assertThat(rig.rows(table)).allMatch(row -> !groups || row.get("permitted_groups") == null);
        }
    }
}

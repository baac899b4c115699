package io.spsync.testkit.sync;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoredRow;
import java.util.Locale;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** For the kinds that keep a GUID as text, where another spelling of it breaks a join. */
public interface IdsAsText extends UsesRig {
    @Test
    default void anIdThatWasEditedAsTextIsADifferenceAndIsMended(Rig rig) {
        Principal ana = rig.tenant().addPerson("Ana Ruiz", "ana@contoso.com");
        SpList projects = rig.site().addList("Projects").addColumn("Owner", ColumnSpec.person());
        projects.add(Values.title("Bridge").people("Owner", ana));
        projects.add(Values.title("Tunnel"));
        rig.run();
        UUID id = requireNonNull(rig.row("sales_projects", 1).guid("owner_user_id"));
        rig.store()
                .setCell(
                        "sales_projects",
                        StoredRow.of("sp_item_id", 1L),
                        "owner_user_id",
                        id.toString().toUpperCase(Locale.ROOT));
        assertThat(rig.repair().lists().get(0).repaired()).isEqualTo(1);

        rig.store().setCell("sales_projects", StoredRow.of("sp_item_id", 2L), "owner_user_id", "nobody");
        assertThat(rig.repair().lists().get(0).repaired()).isEqualTo(1);

        // The fixtures of search indexes find a document by its key, so they cannot edit one.
        if (!rig.capabilities().search().strings()) {
            rig.store()
                    .setCell(
                            "sp_users",
                            StoredRow.of("id", id),
                            "id",
                            id.toString().toUpperCase(Locale.ROOT));
            assertThat(rig.repair().lists().get(0).repaired()).isPositive();
        }

        rig.assertVerifies();
        assertThat(rig.rows("sp_users"))
                .filteredOn(user -> id.equals(user.guid("id")))
                .hasSize(1);
    }
}

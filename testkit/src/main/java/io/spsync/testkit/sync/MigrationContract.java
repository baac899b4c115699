package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.Migration;
import io.spsync.engine.MigrationReport;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code spsync migrate} into and out of any store. */
public interface MigrationContract extends UsesRig {
    @Test
    default void aCopyMovesInAndOutWithItsDeletedRowsAndGoesOnFromItsCursor(Rig rig) {
        StoreFixture own = rig.store();
        boolean keepsDeleted = !rig.capabilities().upkeep().removesDeleted();
        SpList list = rig.site().addList("Projects").addColumn("Cost", ColumnSpec.currency());
        list.add(Values.title("Bridge").number("Cost", 12.5));
        list.add(Values.title("Tunnel").number("Cost", 7));
        try (MemoryStore first = new MemoryStore();
                MemoryStore last = new MemoryStore()) {
            rig.writeTo(first).run();
            list.delete(2);
            rig.run();
            Migration migration = Migration.of(rig.replication());

            MigrationReport report =
                    Moves.migrate(rig, first, own, keepsDeleted ? migration : migration.allowingLoss());

            assertThat(report.losses()).hasSize(keepsDeleted ? 0 : 1);
            list.edit(1, Values.title("Long bridge"));
            rig.server().log().clear();
            assertThat(rig.writeTo(own).run().lists()).singleElement().matches(run -> run.changed() == 1);
            assertThat(Moves.fullReads(rig)).isZero();

            Moves.migrate(rig, own, last, migration);

            rig.writeTo(last).assertVerifies();
            assertThat(rig.rows("sales_projects"))
                    .map(row -> row.get("title"))
                    .isEqualTo(keepsDeleted ? List.of("Long bridge", "Tunnel") : List.of("Long bridge"));
        }
    }
}

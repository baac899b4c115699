package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.VerifyReport;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoredRow;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Rows under ids that no item can have stop nothing, and a repair removes them. */
public interface StrayRowsContract extends UsesRig {
    @Test
    default void aRowUnderAnImpossibleIdIsExtraAndIsRemovedByARepair(Rig rig) {
        rig.site().addList("Projects").add(Values.title("Bridge"));
        rig.run();
        StoredRow row = rig.row("sales_projects", 1);
        boolean narrow = rig.capabilities().values().narrow().isPresent();
        rig.store().insertRow("sales_projects", row.with("sp_item_id", narrow ? 0L : 4_294_967_297L));
        rig.store().insertRow("sales_projects", row.with("sp_item_id", -1L));

        assertThat(rig.verify().lists().get(0).counts()).isEqualTo(Map.of(VerifyReport.Kind.EXTRA, 2L));
        assertThat(rig.repair().lists().get(0).differences()).isZero();

        assertThat(rig.rows("sales_projects"))
                .extracting(kept -> kept.id("sp_item_id"))
                .containsExactly(1L);
    }
}

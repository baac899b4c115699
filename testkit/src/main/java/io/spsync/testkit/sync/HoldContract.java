package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.Held;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import org.junit.jupiter.api.Test;

/** What is held reaches nothing in the store. */
public interface HoldContract extends UsesRig {
    @Test
    default void newColumnsAndListsAreHeldAndReachNothing(Rig rig) {
        SpList staff = rig.site().addList("Staff");
        staff.add(Values.title("Ana"));
        rig.configure(config -> config.holdingColumns().holdingLists()).run();
        staff.addColumn("Leave", ColumnSpec.multiChoice("secret illness"))
                .edit(1, Values.title("Anna").choices("Leave", "secret illness"));
        rig.site().addList("Cases").add(Values.title("secret complaint"));

        rig.run();

        assertThat(rig.row("sales_staff", 1).text("title")).isEqualTo("Anna");
        assertThat(rig.held()).extracting(Held::name).containsExactly("Leave", "Cases");
        assertThat(Leaks.find(rig, "secret")).isEmpty();
    }
}

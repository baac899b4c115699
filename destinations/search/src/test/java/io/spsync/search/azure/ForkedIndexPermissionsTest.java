package io.spsync.search.azure;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Rig;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForkedIndexPermissionsTest {
    @Test
    void anItemDeletedAsItsIndexForksLeavesTheOldIndex(@TempDir Path folder) {
        try (SearchFixture store = SearchFixture.on(new FakeService(), folder);
                Rig rig = new Rig(store)) {
            SpList list = rig.site().addList("Projects").addColumn("Cost", ColumnSpec.currency());
            int kept = list.add(Values.title("Bridge").number("Cost", 1));
            int gone = list.add(Values.title("Tunnel").number("Cost", 2));
            rig.configure(Config::withPermissions).run();
            rig.assertVerifies();
            assertThat(rig.row("sales_projects", gone).get("permitted_groups")).isNotNull();

            list.retypeColumn("Cost", ColumnSpec.text());
            list.delete(gone);
            rig.run();

            assertThat(rig.rows("sales_projects", gone)).isEmpty();
            assertThat(rig.row("sales_projects", kept).get("permitted_groups")).isNotNull();
            rig.assertVerifies();
        }
    }
}

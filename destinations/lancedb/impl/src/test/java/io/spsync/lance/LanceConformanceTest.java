package io.spsync.lance;

import io.spsync.testkit.Conformance;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.IdsAsText;
import io.spsync.testkit.sync.SecurityTrimming;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class LanceConformanceTest implements Conformance, IdsAsText, SecurityTrimming {
    @TempDir
    Path scratch;

    @Override
    public StoreFixture newStore() {
        return new LanceFixture(scratch);
    }

    @Override
    public List<Integer> visibleTo(StoreFixture store, String table, List<String> principals) {
        String filter = "array_has_any(permitted_groups, ['" + String.join("', '", principals) + "'])";
        return ((LanceFixture) store)
                .rows(table, filter).stream()
                        .map(row -> (int) row.id("sp_item_id"))
                        .toList();
    }
}

package io.spsync.databricks;

import io.spsync.testkit.Conformance;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.IdsAsText;

class DatabricksConformanceTest implements Conformance, IdsAsText {
    @Override
    public StoreFixture newStore() {
        return TestDatabricks.fresh();
    }
}

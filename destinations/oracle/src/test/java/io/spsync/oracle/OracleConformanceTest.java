package io.spsync.oracle;

import io.spsync.testkit.Conformance;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.IdsAsText;

class OracleConformanceTest implements Conformance, IdsAsText {
    @Override
    public StoreFixture newStore() {
        return TestOracle.newStore("AL32UTF8");
    }
}

package io.spsync.bigquery;

import io.spsync.testkit.Conformance;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.IdsAsText;

class BigQueryConformanceTest implements Conformance, IdsAsText {
    @Override
    public StoreFixture newStore() {
        return TestBigQuery.fresh();
    }
}

package io.spsync.sql.postgres;

import io.spsync.testkit.Conformance;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.TestPostgres;
import io.spsync.testkit.sync.DependentViews;

class PostgresConformanceTest implements Conformance, DependentViews {
    @Override
    public StoreFixture newStore() {
        return TestPostgres.newStore();
    }
}

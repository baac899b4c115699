package io.spsync.lake.adls;

import io.spsync.lake.OtherFilesContract;
import io.spsync.lake.storage.TestStorage;
import io.spsync.testkit.Conformance;
import io.spsync.testkit.store.StoreFixture;

class AdlsConformanceTest implements Conformance, OtherFilesContract {
    @Override
    public StoreFixture newStore() {
        return newStore(TestStorage.local());
    }

    @Override
    public StoreFixture newStore(TestStorage place) {
        return AdlsUser.fixture(place);
    }
}

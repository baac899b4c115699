package io.spsync.lake.adls;

import io.spsync.lake.OtherFilesContract;
import io.spsync.lake.storage.TestStorage;
import io.spsync.lake.table.ExpungeContract;
import io.spsync.lake.table.RangedFixture;
import io.spsync.testkit.Conformance;
import io.spsync.testkit.store.StoreFixture;

class AdlsConformanceTest implements Conformance, OtherFilesContract, ExpungeContract {
    @Override
    public RangedFixture newStore() {
        return AdlsUser.fixture(TestStorage.local());
    }

    @Override
    public StoreFixture newStore(TestStorage place) {
        return AdlsUser.fixture(place);
    }
}

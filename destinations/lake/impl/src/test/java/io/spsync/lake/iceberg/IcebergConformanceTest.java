package io.spsync.lake.iceberg;

import io.spsync.core.destination.DestinationSettings;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.storage.TestStorage;
import io.spsync.lake.table.FormatContract;
import io.spsync.lake.table.RangedFixture;
import io.spsync.lake.table.TableFormat;
import io.spsync.testkit.Conformance;
import java.time.Clock;

class IcebergConformanceTest implements Conformance, FormatContract {
    @Override
    public RangedFixture newStore() {
        return newStore(TestStorage.local());
    }

    @Override
    public RangedFixture newStore(TestStorage place) {
        return IcebergUser.fixture(place);
    }

    @Override
    public TableFormat newFormat(Storage storage, DestinationSettings settings, Clock clock) {
        return new IcebergFormat(storage, settings, clock);
    }
}

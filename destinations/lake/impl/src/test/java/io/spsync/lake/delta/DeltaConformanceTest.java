package io.spsync.lake.delta;

import io.spsync.core.destination.DestinationSettings;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.storage.TestStorage;
import io.spsync.lake.table.FormatContract;
import io.spsync.lake.table.RangedFixture;
import io.spsync.lake.table.TableFormat;
import io.spsync.testkit.Conformance;
import io.spsync.testkit.sync.IdsAsText;
import java.time.Clock;

class DeltaConformanceTest implements Conformance, IdsAsText, FormatContract {
    @Override
    public RangedFixture newStore() {
        return newStore(TestStorage.local());
    }

    @Override
    public RangedFixture newStore(TestStorage place) {
        return DeltaUser.fixture(place);
    }

    @Override
    public TableFormat newFormat(Storage storage, DestinationSettings settings, Clock clock) {
        return new DeltaFormat(storage, clock);
    }
}

package io.spsync.testkit.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.lease.LeaseRecords;
import io.spsync.core.destination.lease.Leases;
import io.spsync.testkit.sync.FakeTime;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class LeaseClockTest {
    private final LeaseRecords records = new LeaseRecords() {
        private final Map<String, StateRecord> stored = new ConcurrentHashMap<>();

        @Override
        public Optional<StateRecord> read(String key) {
            return Optional.ofNullable(stored.get(key));
        }

        @Override
        public boolean change(StateChange change) {
            long revision = read(change.key()).map(StateRecord::revision).orElse(StateChange.ABSENT);
            if (revision == change.expectedRevision()) {
                stored.put(change.key(), new StateRecord(change.key(), revision + 1, change.value()));
            }
            return revision == change.expectedRevision();
        }
    };

    @Test
    void aLeaseFromAClockThatWasFarAheadLocksNothing() {
        assertThat(isFreeWhenTakenAheadBy(Duration.ofDays(365))).isTrue();
    }

    @Test
    void aLeaseFromAClockThatIsMinutesAheadHolds() {
        assertThat(isFreeWhenTakenAheadBy(Duration.ofMinutes(4))).isFalse();
    }

    private boolean isFreeWhenTakenAheadBy(Duration lead) {
        FakeTime ahead = new FakeTime();
        ahead.sleep(lead);
        try (Leases first = new Leases(records, ahead);
                Leases second = new Leases(records, new FakeTime())) {
            assertThat(first.tryLock("list")).isPresent();
            return second.tryLock("list").isPresent();
        }
    }
}

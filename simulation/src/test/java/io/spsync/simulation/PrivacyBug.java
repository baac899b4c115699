package io.spsync.simulation;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Write;
import io.spsync.engine.Replication;
import java.time.Duration;
import java.util.function.Consumer;

/** Mistakes that purging and erasing could make. */
enum PrivacyBug implements Bug {
    RETENTION_IGNORED(10, "is overdue") {
        @Override
        public Replication misread(Replication config) {
            return config.purgingDeletedAfter(null);
        }
    },
    PURGED_AFTER_A_DAY(5, "was purged early") {
        @Override
        public Replication misread(Replication config) {
            return config.purgingDeletedAfter(Duration.ofDays(1));
        }
    },
    HISTORY_OUTLIVES_ITS_ROW(80, "the purged \\w+ is in \\w+__history") {
        @Override
        boolean drops(Write write) {
            return write.rows().isEmpty() && write.table().name().endsWith("__history");
        }
    },
    PEOPLE_NEVER_REMOVED(5, "is in sp_users") {
        @Override
        boolean drops(Write write) {
            return write.rows().isEmpty() && write.table().name().equals(Copy.USERS);
        }
    },
    OLD_ID_LEFT_IN_A_LOG(10, "the erased \\S+ is in \\w+__notes") {
        @Override
        boolean drops(Write write) {
            return write.kind() == Write.Kind.PATCH && write.table().name().endsWith("__notes");
        }
    },
    ANONYMOUS_PERSON_NOT_STORED(5, "points at nobody|what verify finds") {
        @Override
        boolean drops(Write write) {
            return write.table().name().equals(Copy.USERS)
                    && write.rows().toString().contains("erased:");
        }
    },
    ERASURE_FORGOTTEN_ONCE_DONE(10, "the erased ") {
        @Override
        public void commit(Batch batch, Consumer<Batch> destination) {
            destination.accept(new Batch(
                    batch.writes(),
                    batch.state().stream()
                            .map(change -> change.key().startsWith("erased-people/")
                                            && String.valueOf(change.value()).contains("\"pending\":false")
                                    ? new StateChange(change.key(), change.expectedRevision(), null)
                                    : change)
                            .toList()));
        }
    };

    final long seed;
    final String symptom;

    PrivacyBug(long seed, String symptom) {
        this.seed = seed;
        this.symptom = symptom;
    }

    boolean drops(Write write) {
        return false;
    }

    @Override
    public void commit(Batch batch, Consumer<Batch> destination) {
        destination.accept(
                new Batch(batch.writes().stream().filter(write -> !drops(write)).toList(), batch.state()));
    }
}

package io.spsync.simulation;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Write;
import io.spsync.engine.Replication;
import io.spsync.testkit.sync.Config;
import java.util.List;
import java.util.function.Consumer;

/** Mistakes that masking could make, each with the words in which the model reports it. */
enum MaskBug implements Bug {
    HISTORY_IS_NOT_CONVERTED("still clear") {
        @Override
        public void commit(Batch batch, Consumer<Batch> destination) {
            destination.accept(withoutPatches(batch, "hr_staff__history"));
        }
    },
    CHILD_ROWS_ARE_NOT_CONVERTED("still clear") {
        @Override
        public void commit(Batch batch, Consumer<Batch> destination) {
            destination.accept(withoutPatches(batch, "hr_staff__needs"));
        }
    },
    A_STOPPED_CONVERSION_STARTS_AGAIN("masked twice") {
        @Override
        public void commit(Batch batch, Consumer<Batch> destination) {
            destination.accept(withStage(batch, "CONVERTING", "PREPARING"));
        }
    },
    THE_MASK_IS_SAVED_AS_APPLIED_TOO_SOON("still clear|mixed") {
        @Override
        public void commit(Batch batch, Consumer<Batch> destination) {
            destination.accept(withStage(batch, "CONVERTING", "APPLIED"));
        }
    },
    A_FORMULA_KEEPS_ITS_MASKED_INPUT("still clear") {
        @Override
        public Replication misread(Replication config) {
            return new Config(config)
                    .defaults(config.defaults().toBuilder()
                            .addColumns(List.of("Copy"))
                            .build())
                    .replication();
        }
    };

    final String symptom;

    MaskBug(String symptom) {
        this.symptom = symptom;
    }

    private static Batch withoutPatches(Batch batch, String table) {
        return new Batch(
                batch.writes().stream()
                        .filter(write -> write.kind() != Write.Kind.PATCH
                                || !write.table().name().equals(table))
                        .toList(),
                batch.state());
    }

    private static Batch withStage(Batch batch, String real, String stored) {
        return new Batch(
                batch.writes(),
                batch.state().stream()
                        .map(change -> change.value() == null
                                ? change
                                : new StateChange(
                                        change.key(),
                                        change.expectedRevision(),
                                        change.value().replace(real, stored)))
                        .toList());
    }
}

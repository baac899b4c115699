package io.spsync.engine.sync;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Table;
import io.spsync.core.source.BuiltIns;
import io.spsync.engine.plan.Plan;
import io.spsync.engine.plan.StandardColumns;
import io.spsync.engine.plan.Survey;
import io.spsync.engine.plan.Target;
import io.spsync.engine.state.ListState;
import java.util.Optional;

/** One attempt at one list under one plan: what its steps share. */
record Job(Workplace place, Target target, Plan plan, Survey survey, Ledger ledger, Tally tally) {
    ListState state() {
        return ledger.state();
    }

    Destination destination() {
        return place.destination();
    }

    Table main() {
        return plan.layout().main();
    }

    /** The column that holds each item's folder, if the copy has one. */
    Optional<String> folderColumn() {
        if (target.list().library()) {
            return Optional.of(StandardColumns.FOLDER_PATH);
        }
        return plan.layout().fields().stream()
                .filter(field -> BuiltIns.isFolder(field.source()))
                .map(field -> field.columns().get(0).name())
                .findFirst();
    }

    int batchSize() {
        return place.commits().maxItems();
    }

    /** Without transactions, stores the state before the rows that depend on it. With them, the next commit does. */
    void saveAhead() {
        if (!place.commits().atomic()) {
            ledger.save();
        }
    }

    /** How many single reads cost about as much quota as reading a whole list of so many items, with some to spare. */
    static int worthFetching(int items) {
        return 200 + items / 500;
    }
}

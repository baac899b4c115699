package io.spsync.engine.sync;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Table;
import io.spsync.core.source.BuiltIns;
import io.spsync.engine.schema.Plan;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.schema.StoredSchema;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.ListState;
import java.util.Optional;

/** One attempt at one list under one plan: what its steps share. */
public record ListAttempt(
        RunContext context,
        SelectedList target,
        Plan plan,
        StoredSchema storedSchema,
        ListCommitter committer,
        ListStats stats) {
    public ListState state() {
        return committer.state();
    }

    public Destination destination() {
        return context.destination();
    }

    public Table main() {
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

    public int batchSize() {
        return context.commits().maxItems();
    }

    /** Without transactions, stores the state before the rows that depend on it. With them, the next commit does. */
    public void saveAhead() {
        if (!context.commits().atomic()) {
            committer.save();
        }
    }

    /** How many single reads cost about as much quota as reading a whole list of so many items, with some to spare. */
    static int worthFetching(int items) {
        return 200 + items / 500;
    }
}

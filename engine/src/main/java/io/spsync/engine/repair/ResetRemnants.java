package io.spsync.engine.repair;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Clears what a reset removed from the destination's files. The work has a record of its own, as the list has no state left. */
public record ResetRemnants(Destination destination) {
    private static final String KEY = "reset-remnants/tables";

    /** @param tables those that lose rows and stay */
    public void owe(List<String> tables) {
        Stored<List<String>> owed = owed();
        owed.with(Stream.concat(owed.value().stream(), tables.stream())
                        .distinct()
                        .toList())
                .save(destination);
    }

    public boolean isOwed() {
        return owed().exists();
    }

    /** Returns a warning if it could not, in which case the next run tries again. */
    public Optional<String> clear() {
        try {
            Stored<List<String>> owed = owed();
            if (owed.exists()) {
                new FileScrubber(destination)
                        .clear(
                                List.of(),
                                owed.value().stream()
                                        .filter(table ->
                                                destination.describe(table).isPresent())
                                        .toList());
                owed.remove(destination);
            }
            return Optional.empty();
        } catch (SyncException failure) {
            return FileScrubber.warningOf(failure);
        }
    }

    private Stored<List<String>> owed() {
        return new StateStore(destination).one(KEY, StateFormat.RESET_REMNANTS, List::of);
    }
}

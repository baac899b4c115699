package io.spsync.engine.features.permissions;

import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.engine.Replication;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.PermissionState;
import io.spsync.engine.sync.CopyContext;
import io.spsync.engine.sync.StoredList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Withdraws the permissions that no run has confirmed in time. It reads only the destination, so it also serves lists
 * that failed, were left out of the run, or are no longer in the config.
 */
public record PermissionExpiry(CopyContext copy) {
    /**
     * Returns a warning for each list that lost some.
     *
     * @param lists as they were stored at any earlier moment of this run
     */
    public List<String> withdraw(List<ListState> lists) {
        List<String> warnings = new ArrayList<>();
        for (ListState list : lists) {
            if (list.permissions().lapsedBy(copy.time().now())) {
                String warning = "The permissions in " + list.mapping().table()
                        + " may be out of date, and could not be withdrawn.";
                // The run that holds the lock does the same.
                copy.tryOrWarn(warning, () -> copy.ifUnlocked(copy.key(list), locked -> withdraw(locked, warnings)))
                        .ifPresent(warnings::add);
            }
        }
        return warnings;
    }

    /** For a run that failed as a whole, as when it could not sign in. It never hides that failure with its own. */
    public List<String> withdrawAfter(SyncException failure) {
        if (!leavesDestinationWritable(failure)) {
            return List.of();
        }
        try {
            copy.store().checkFormat();
            return withdraw(copy.lists());
        } catch (SyncException second) {
            return List.of(notChecked(second));
        }
    }

    /** The same, for a caller that signs in before it opens the destination. */
    public static List<String> withdrawAfter(
            SyncException failure, Replication replication, Supplier<Destination> open, Timekeeper time) {
        if (!replication.copiesPermissions() || !leavesDestinationWritable(failure)) {
            return List.of();
        }
        try (Destination destination = open.get()) {
            return new PermissionExpiry(CopyContext.of(destination, replication.name(), time, null))
                    .withdrawAfter(failure);
        } catch (SyncException second) {
            return List.of(notChecked(second));
        }
    }

    private static boolean leavesDestinationWritable(SyncException failure) {
        return switch (failure.code()) {
            case SIGN_IN, ACCESS_DENIED, SOURCE_UNAVAILABLE, SOURCE_REPLY, CONFIG -> true;
            default -> false;
        };
    }

    private static String notChecked(SyncException failure) {
        return "Any permissions in the copy that are out of date could not be withdrawn. " + failure.problem();
    }

    public static String warning(String table, int items) {
        return "The permissions of " + items + " items of " + table + " went unconfirmed for "
                + PermissionState.LAPSE_AFTER.toHours()
                + " hours, so they count as nobody's until they are read again.";
    }

    private static String tooWide(String table, int items) {
        return "The permissions of " + items + " items of " + table
                + " may name people from whom the list hides them, so they count as nobody's until they are read again.";
    }

    private void withdraw(StoredList list, List<String> warnings) {
        PermissionState state = list.state().permissions();
        String table = list.mapping().table();
        if (list.mapping().features().permissions() == null
                || !state.lapsedBy(copy.time().now())) {
            return;
        }
        StoredPermissions stored = new StoredPermissions(copy.destination(), list.mapping());
        int items = stored.lapse(list.state(), copy.time().now(), writes -> list.commit(writes, List.of()));
        if (items > 0) {
            stored.publish();
            warnings.add(state.followsNoRules() ? tooWide(table, items) : warning(table, items));
        }
    }
}

package io.spsync.app.desktop.runs;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.store.Proposal;
import io.spsync.app.runtime.Host;
import io.spsync.app.runtime.MovedCopy;
import java.util.List;

/**
 * Moves the copy to the destination of an edit, and saves the edit only once the copy is there. Until then the
 * replication goes on with the old destination, so no run can fill the new one first.
 */
public record Move(Replications replications, Proposal before, Proposal after, boolean allowLoss) implements JobAction {
    @Override
    public void perform(Host host, Config config, Activity activity) {
        MovedCopy moved =
                MovedCopy.move(host, config, replications.library().config(after), allowLoss, activity.ofTables());
        moved.warnings().forEach(warning -> activity.warned(null, warning));
        activity.noted(null, moved.summary());
        moved.report().notes().forEach(note -> activity.noted(null, note));
        activity.movedTo(replications.save(after, before, moved.location(), List.of()));
        activity.noted(
                null,
                "The old copy is unchanged, and is no longer updated. Remove it yourself once you no longer need it.");
    }
}

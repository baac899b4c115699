package io.spsync.engine.sync;

import io.spsync.core.Due;
import io.spsync.core.source.Evidence;
import io.spsync.engine.state.ListState;

/** Lets the dates of a site's other lists settle those of a list that has some in doubt. */
final class SharedEvidence {
    private SharedEvidence() {}

    /** It reads every list's state, so it is done only after a change, and once a day. */
    static void borrow(Job job) {
        ListState state = job.state();
        boolean due = state.changedAt >= state.evidenceSharedAt
                || Due.since(
                        state.evidenceSharedAt,
                        CatchUp.RECONCILE_EVERY,
                        job.place().now());
        if (!due || !state.evidence().inDoubt()) {
            return;
        }
        for (ListState other : job.place().store().lists(job.target().replication())) {
            if (other.siteId.equals(state.siteId)) {
                state.evidence().add(Evidence.SITE_DATES, other.evidence().facts(Evidence.SITE_DATES));
            }
        }
        state.evidenceSharedAt = job.place().now().toEpochMilli();
    }
}

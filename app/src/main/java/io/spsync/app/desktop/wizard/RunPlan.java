package io.spsync.app.desktop.wizard;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.store.Proposal;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.SyncException;
import io.spsync.engine.Discovery;
import io.spsync.engine.Listener;
import io.spsync.engine.RunOptions;
import io.spsync.engine.StoredCopy;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the next run of a proposal would do. It is made against the real destination, so that a name that is taken, or a
 * column that would be erased, shows before anything is saved.
 *
 * @param location what the destination calls itself; empty if it was not reached
 * @param stale the title of each list that the copy holds and the proposal does not name, by table
 * @param problem why there is no plan
 */
public record RunPlan(
        String location,
        List<Discovery.ListPlan> lists,
        Map<String, String> stale,
        List<String> warnings,
        @Nullable Problem problem) {
    /** Neither the title nor the schedule changes what a run does. */
    record Asked(Settings settings, Map<String, String> secrets) implements Draft.Question<RunPlan> {
        static Asked of(Proposal proposal) {
            return new Asked(proposal.replication().settings().without(SavedReplication.SCHEDULE), proposal.secrets());
        }
    }

    static RunPlan of(Proposals proposals, Asked asked) {
        String location = "";
        try {
            Config config = proposals.library().config(asked.settings(), asked.secrets());
            try (OpenReplication replication = proposals.open(config);
                    OpenCopy copy = replication.readCopy()) {
                List<String> held = copy.stored().listTables();
                location = copy.destination().location();
                replication.checkPrerequisites();
                Discovery found =
                        replication.engine(copy.destination(), Listener.NONE).discover(RunOptions.DEFAULT);
                return new RunPlan(location, found.lists(), stale(copy.stored(), held, found), found.warnings(), null);
            }
        } catch (SyncException failure) {
            return new RunPlan(location, List.of(), Map.of(), List.of(), Problem.of(failure));
        }
    }

    public boolean hasErrors() {
        return problem != null || lists.stream().anyMatch(list -> list.failure() != null);
    }

    private static Map<String, String> stale(StoredCopy copy, List<String> held, Discovery found) {
        Map<String, String> stale = new TreeMap<>();
        // A failure that names no table may stand for any list.
        if (found.lists().stream().allMatch(list -> list.list().table() != null)) {
            held.forEach(table -> stale.put(table, table));
            found.lists().forEach(list -> stale.remove(list.list().table()));
        }
        if (!stale.isEmpty()) {
            copy.catalog().lists().forEach(list -> stale.replace(list.table(), list.title()));
        }
        return stale;
    }
}

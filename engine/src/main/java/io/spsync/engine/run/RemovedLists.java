package io.spsync.engine.run;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.reporting.ReportingView;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Empties the view of each list that was taken out of the config, whose rows would otherwise pass for current ones. The
 * table stays, and so do the view's grants and the views built on it.
 */
public record RemovedLists(Destination destination, Replication replication) {
    private static final String EMPTIED = "emptied";

    public static boolean hasEmptiedView(ListState state) {
        return state.presentation().viewDigest().equals(EMPTIED);
    }

    /** Returns a warning for each. */
    public List<String> emptyViews(RunSelection selection, RunOptions options) {
        List<@Nullable String> chosen = selection.lists().stream()
                .map(list -> list.name().table())
                .collect(Collectors.toCollection(ArrayList::new));
        // A failure that names no table may stand for any list.
        if (options.isNarrowed()
                || chosen.contains(null)
                || Thread.currentThread().isInterrupted()) {
            return List.of();
        }
        return selection.stored().stream()
                .filter(state -> showsRows(state)
                        && !chosen.contains(state.mapping().table())
                        && ShardAssignment.takes(options.shard(), state))
                .flatMap(state -> emptyView(state).stream())
                .toList();
    }

    /** A retired list has no live rows. Another config file under the same name may have lists of its own. */
    private boolean showsRows(ListState state) {
        return !state.isRetired()
                && !state.presentation().viewColumns().isEmpty()
                && !hasEmptiedView(state)
                && state.settings().configOrigin().equals(Objects.requireNonNullElse(replication.origin(), ""));
    }

    private Optional<String> emptyView(ListState list) {
        ListKey key = ListKey.of(replication.name(), list);
        String cause = "List '" + list.identity().title() + "' is no longer in the config, ";
        try {
            Destination.Lock lock =
                    key.lock(destination, "list '" + list.identity().title() + "'");
            try (lock) {
                return emptyView(new StateStore(destination).list(key))
                        ? Optional.of(cause + "so its view " + list.mapping().view()
                                + " now shows no rows. Its table is kept.")
                        : Optional.empty();
            }
        } catch (SyncException failure) {
            return Optional.of(cause + "but its view " + list.mapping().view() + " still shows its old rows. "
                    + failure.problem());
        }
    }

    private boolean emptyView(Stored<ListState> stored) {
        ListState state = stored.value();
        if (!showsRows(state)) {
            return false;
        }
        boolean ours = destination.describe(state.mapping().table()).isPresent()
                && destination
                        .describe(state.mapping().view())
                        .filter(view -> ReportingView.isOurs(state, view))
                        .isPresent();
        // First, so that after a stop the view is made again whether the list is then in the config or not.
        state.presentation().viewWritten("");
        destination.commit(new Batch(List.of(), List.of(stored.change())));
        if (ours) {
            destination.views().orElseThrow().put(ReportingView.empty(state));
        }
        state.presentation().viewWritten(EMPTIED);
        destination.commit(new Batch(List.of(), List.of(stored.committed().change())));
        return ours;
    }
}

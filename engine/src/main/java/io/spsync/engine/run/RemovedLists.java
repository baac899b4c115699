package io.spsync.engine.run;

import io.spsync.core.SyncException;
import io.spsync.engine.reporting.ReportingView;
import io.spsync.engine.state.ListState;
import io.spsync.engine.sync.CopyContext;
import io.spsync.engine.sync.StoredList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Empties the view of each list that was taken out of the config, whose rows would otherwise pass for current ones. The
 * table stays, and so do the view's grants and the views built on it.
 */
public record RemovedLists(CopyContext copy, RunSelection selection) {
    private static final String EMPTIED = "emptied";

    public static boolean hasEmptiedView(ListState state) {
        return state.presentation().viewDigest().equals(EMPTIED);
    }

    /** Returns a warning for each. */
    public List<String> emptyViews() {
        List<@Nullable String> chosen = selection.lists().stream()
                .map(list -> list.name().table())
                .collect(Collectors.toCollection(ArrayList::new));
        // A failure that names no table may stand for any list.
        if (chosen.contains(null) || Thread.currentThread().isInterrupted()) {
            return List.of();
        }
        List<String> warnings = new ArrayList<>();
        for (ListState state : selection.stored()) {
            if (showsRows(state) && !chosen.contains(state.mapping().table()) && selection.maintains(state)) {
                emptyView(state, warnings);
            }
        }
        return warnings;
    }

    /** A retired list has no live rows. */
    private boolean showsRows(ListState state) {
        return !state.isRetired()
                && !state.presentation().viewColumns().isEmpty()
                && !hasEmptiedView(state)
                && state.settings().isFrom(selection.replication());
    }

    private void emptyView(ListState list, List<String> warnings) {
        String cause = "List '" + list.identity().title() + "' is no longer in the config, ";
        String view = list.mapping().view();
        try {
            copy.locked(copy.key(list), "list '" + list.identity().title() + "'", locked -> {
                if (emptyView(locked)) {
                    warnings.add(cause + "so its view " + view + " now shows no rows. Its table is kept.");
                }
            });
        } catch (SyncException failure) {
            warnings.add(cause + "but its view " + view + " still shows its old rows. " + failure.problem());
        }
    }

    private boolean emptyView(StoredList list) {
        ListState state = list.state();
        if (!showsRows(state)) {
            return false;
        }
        boolean ours = copy.destination().describe(state.mapping().table()).isPresent()
                && copy.destination()
                        .describe(state.mapping().view())
                        .filter(view -> ReportingView.isOurs(state, view))
                        .isPresent();
        // First, so that after a stop the view is made again whether the list is then in the config or not.
        state.presentation().viewWritten("");
        list.save();
        if (ours) {
            copy.destination().views().orElseThrow().put(ReportingView.empty(state));
        }
        state.presentation().viewWritten(EMPTIED);
        list.save();
        return ours;
    }
}

package io.spsync.engine.sync;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.View;
import io.spsync.engine.reporting.ReportingView;
import io.spsync.engine.state.Presentation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes a list's view, and changes it when the list's columns do. */
public record ViewUpdater(ListAttempt attempt) {
    /**
     * Changes an existing view before any row is written, so that it shows no frozen value during a backfill, or after
     * a run that fails. Trouble with it must not hold back the rows, and {@link #keep} meets it again.
     */
    public void updateBeforeRows() {
        if (shown().viewColumns().isEmpty()) {
            return;
        }
        try {
            attempt.planned().view().filter(this::isOutdated).ifPresent(this::show);
        } catch (SyncException failure) {
            failure.rethrowUnless(ErrorCode.NAME_TAKEN, ErrorCode.DESTINATION_REFUSED);
        }
    }

    void keep() {
        if (attempt.selected().combined()) {
            // The run writes that view after all its lists.
            attempt.planned().view().ifPresent(view -> attempt.stats().shown(view.name()));
        } else if (attempt.selected().reportingViews()) {
            View view = attempt.planned().view().orElseThrow();
            show(view);
            attempt.stats().shown(view.name());
        } else if (!shown().viewColumns().isEmpty()) {
            attempt.planned().view().filter(this::isOutdated).ifPresent(this::show);
        }
    }

    private void show(View view) {
        Optional<StoredTable> stored = attempt.destination().describe(view.name());
        boolean ours = stored.isPresent() && attempt.planned().ownsView(stored.get());
        if (!ours && !attempt.selected().reportingViews()) {
            // It is no longer asked for, and its user has dropped or replaced it.
            shown().viewShows(List.of());
            attempt.committer().save();
        } else if (!ours && stored.isPresent()) {
            throw ReportingView.nameTaken(view.name());
        } else if (!ours || isOutdated(view)) {
            put(view);
        }
    }

    private void put(View view) {
        List<String> columns = view.table().columnNames();
        if (!shown().viewColumns().containsAll(columns)) {
            // Stored first, so that after a stop both the old view and the new are known for ours.
            shown().viewShows(Stream.concat(shown().viewColumns().stream(), columns.stream())
                    .distinct()
                    .toList());
            attempt.committer().save();
        }
        attempt.destination().views().orElseThrow().put(view);
        shown().viewShows(columns);
        shown().viewWritten(ReportingView.digest(view));
        attempt.committer().save();
        attempt.stats().reshaped();
    }

    private boolean isOutdated(View view) {
        return !ReportingView.digest(view).equals(shown().viewDigest());
    }

    private Presentation shown() {
        return attempt.state().presentation();
    }
}

package io.spsync.engine.sync;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.plan.HistoryColumns;
import io.spsync.engine.plan.Layout;
import io.spsync.engine.plan.StandardColumns;
import io.spsync.engine.rows.Keys;
import io.spsync.engine.rows.RowIds;
import io.spsync.engine.state.HistoryState;
import io.spsync.engine.state.ListState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** Gives an end to an item's newest version once it can no longer be called current. It reads only the destination. */
record HistoryEnds(Job job) {
    /** Catches up with {@code history} being turned off, and with deletes that were stored without an end. */
    void settle() {
        ListState state = job.state();
        String history = state.mapping.history();
        HistoryState.Ended wanted =
                job.target().history() ? HistoryState.Ended.DELETED_ITEMS : HistoryState.Ended.ALL_ITEMS;
        if (history == null || state.history.ended == wanted) {
            return;
        }
        boolean hasRows = !job.survey().isEmpty(history) && job.survey().has(history, HistoryColumns.VALID_TO);
        if (hasRows) {
            RowIds ids = RowIds.scan(job.destination(), job.main().name());
            Keys.inChunks(job.target().history() ? ids.deleted() : ids.all(), job.batchSize(), this::end);
        }
        state.history.ended = wanted;
        if (hasRows) {
            job.ledger().save();
        }
    }

    /** A deleted item's version ends with it. Without history, the others are known only up to the last run. */
    void end(List<Integer> ids) {
        if (ids.isEmpty()) {
            return;
        }
        Table ends = Layout.childTable(
                requireNonNull(job.state().mapping.history()),
                List.of(Column.nullable(HistoryColumns.VALID_TO, DataType.TIMESTAMP)));
        Map<Integer, Row> newest = job.destination().read(ends, Keys.of(ids)).stream()
                .collect(Collectors.toMap(
                        Keys::idOf,
                        row -> row,
                        BinaryOperator.maxBy(Comparator.comparing(row -> row.require(1, Long.class)))));
        Instant lastRun = job.state().checkedAt == 0 ? job.place().now() : Instant.ofEpochMilli(job.state().checkedAt);
        List<Row> patches = new ArrayList<>();
        for (Row item : job.destination().read(job.main().select(List.of(StandardColumns.DELETED_AT)), Keys.of(ids))) {
            Row version = newest.get(Keys.idOf(item));
            Instant end = item.get(1) == null && !job.target().history() ? lastRun : item.get(1, Instant.class);
            if (version != null && version.get(2) == null && end != null) {
                patches.add(Row.of(
                        version.get(0),
                        version.get(1),
                        end.truncatedTo(
                                job.destination().capabilities().values().tick())));
            }
        }
        if (!patches.isEmpty()) {
            job.ledger().commit(List.of(Write.patch(ends, patches)));
        }
    }
}

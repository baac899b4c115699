package io.spsync.engine.features.history;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.schema.HistoryColumns;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.state.HistoryState;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.sync.ListAttempt;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives an end to an item's newest version once it can no longer be called current. It reads only the destination. */
public record HistoryEnds(ListAttempt attempt) {
    /** Catches up with {@code history} being turned off, and with deletes that were stored without an end. */
    public void settle() {
        ListState state = attempt.state();
        String history = state.mapping().features().history();
        HistoryState.Ended wanted =
                attempt.selected().history() ? HistoryState.Ended.DELETED_ITEMS : HistoryState.Ended.ALL_ITEMS;
        if (history == null || state.history().ended() == wanted) {
            return;
        }
        boolean hasRows = !attempt.storedSchema().isEmpty(history)
                && attempt.storedSchema().has(history, HistoryColumns.VALID_TO);
        if (hasRows) {
            ItemTable.Ids ids = attempt.items().ids();
            Batcher.forEach(attempt.selected().history() ? ids.deleted() : ids.all(), attempt.batchSize(), this::end);
        }
        state.history().markEnded(wanted);
        if (hasRows) {
            attempt.committer().save();
        }
    }

    /** A deleted item's version ends with it. Without history, the others are known only up to the last run. */
    public void end(List<Integer> ids) {
        if (ids.isEmpty()) {
            return;
        }
        Instant lastRun = attempt.state().lastCurrent() == 0
                ? attempt.now()
                : Instant.ofEpochMilli(attempt.state().lastCurrent());
        Write ends = ends(
                attempt.destination(),
                attempt.state().mapping(),
                ids,
                attempt.selected().history() ? null : lastRun);
        if (!ends.isEmpty()) {
            attempt.committer().commit(List.of(ends));
        }
    }

    /**
     * The write that ends these items' newest versions. It needs no run.
     *
     * @param liveUntil the end for items that are not deleted; null to leave them open
     */
    public static Write ends(Destination destination, Mapping mapping, List<Integer> ids, @Nullable Instant liveUntil) {
        ItemTable items = new ItemTable(destination, mapping);
        Table ends = ItemTable.child(
                requireNonNull(mapping.features().history()),
                List.of(Column.nullable(HistoryColumns.VALID_TO, DataType.TIMESTAMP)));
        Map<Integer, Row> newest = items.read(ends, ids).stream()
                .collect(Collectors.toMap(
                        ItemTable::idOf, row -> row, BinaryOperator.maxBy(Comparator.comparing(ItemTable::ordinalOf))));
        List<Row> patches = new ArrayList<>();
        Table marks = items.marks();
        for (Row item : items.read(marks, ids)) {
            Row version = newest.get(ItemTable.idOf(item));
            Instant end = item.get(marks.keySize()) == null ? liveUntil : item.get(marks.keySize(), Instant.class);
            if (version != null && version.get(ends.keySize()) == null && end != null) {
                patches.add(ItemTable.withKeyOf(
                        version,
                        ends,
                        end.truncatedTo(destination.capabilities().values().tick())));
            }
        }
        return Write.patch(ends, patches);
    }
}

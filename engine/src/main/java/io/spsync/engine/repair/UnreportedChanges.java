package io.spsync.engine.repair;

import io.spsync.core.Due;
import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Table;
import io.spsync.core.source.BuiltIns;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.Value;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.OwedWork.Kind;
import io.spsync.engine.sync.ListAttempt;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The daily check of values that change without an edit of their item: terms' labels, and some built-in columns. */
public final class UnreportedChanges {
    /** Less than a day, so that a daily schedule that starts a little early skips none. */
    private static final Duration EVERY = Duration.ofHours(23);

    private UnreportedChanges() {}

    public static boolean isDue(ListAttempt attempt) {
        return Due.since(attempt.state().times().last(Check.VALUES), EVERY, attempt.now())
                && (attempt.state().owed().has(Kind.DAILY_REREAD)
                        || attempt.layout().sources().stream()
                                .anyMatch(column -> isTerm(column) || BuiltIns.changesUnreported(column)));
    }

    /**
     * Returns whether the list is to be read from its start. That costs no more than the daily listing of ids, which it
     * replaces. Where each item costs a unit, one item a term is read instead, and then those whose label is old.
     */
    public static boolean check(ListAttempt attempt, ListReader reader, Consumer<List<Integer>> fetch) {
        if (attempt.state().owed().has(Kind.DAILY_REREAD)) {
            attempt.decided("Read every item again, as an earlier version may have guessed some values.");
            attempt.state().oweRereadFromStart();
            return false;
        }
        if (attempt.layout().sources().stream().anyMatch(BuiltIns::changesUnreported)) {
            return true;
        }
        RoaringBitmap live = attempt.items().liveIds();
        Set<Value.Term> unconfirmed = new HashSet<>();
        RoaringBitmap samples = new RoaringBitmap();
        forEachTerm(attempt, live, (id, term) -> {
            if (unconfirmed.add(term)) {
                samples.add(id);
            }
        });
        if (!samples.isEmpty() && !reader.readsSingly()) {
            return true;
        }
        int chunk = ListAttempt.worthFetching(live.getCardinality());
        Batcher.forEach(
                samples,
                chunk,
                ids -> reader.fetch(
                        ids,
                        page -> page.items()
                                .forEach(item -> item.values().forEach(value -> confirm(value, unconfirmed)))));
        if (!unconfirmed.isEmpty()) {
            RoaringBitmap stale = new RoaringBitmap();
            forEachTerm(attempt, live, (id, term) -> {
                if (unconfirmed.contains(term)) {
                    stale.add(id);
                }
            });
            Batcher.forEach(stale, chunk, fetch);
        }
        attempt.mark(Check.VALUES);
        return false;
    }

    private static void confirm(@Nullable Value value, Set<Value.Term> unconfirmed) {
        if (value instanceof Value.Many many) {
            many.elements().forEach(element -> confirm(element, unconfirmed));
        } else if (value instanceof Value.Flawed flawed) {
            confirm(flawed.salvage(), unconfirmed);
        } else if (value instanceof Value.Term term) {
            unconfirmed.remove(term);
        }
    }

    private static void forEachTerm(ListAttempt attempt, RoaringBitmap live, BiConsumer<Integer, Value.Term> visitor) {
        for (Layout.Field field : attempt.layout().fields()) {
            if (isTerm(field.source())) {
                Table table = field.child() == null ? attempt.main() : field.child();
                int label = table.keySize();
                attempt.items()
                        .scan(
                                table.select(field.columns().stream()
                                        .map(Column::name)
                                        .toList()),
                                row -> {
                                    UUID termId = row.get(label + 1, UUID.class);
                                    if (termId != null && live.contains(ItemTable.idOf(row))) {
                                        visitor.accept(
                                                ItemTable.idOf(row),
                                                new Value.Term(row.get(label, String.class), termId));
                                    }
                                });
            }
        }
    }

    private static boolean isTerm(SourceColumn column) {
        return column.type().kind() == ColumnKind.TERM;
    }
}

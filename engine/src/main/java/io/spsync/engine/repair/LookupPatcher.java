package io.spsync.engine.repair;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.source.LookupChanges;
import io.spsync.engine.rows.ColumnWriter;
import io.spsync.engine.rows.RowBuilder;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.state.CheckTimes;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.FormerLists;
import io.spsync.engine.state.ReadCursor;
import io.spsync.engine.sync.Issues;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.ListReading;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Carries changed texts of lookup targets into the live rows that point at them. */
public final class LookupPatcher {
    private final ListAttempt attempt;
    private final LookupChanges changes;
    private final RowBuilder builder;

    /** The targets of the lookups that have lost a text. */
    private final Set<UUID> blanked = new HashSet<>();

    private LookupPatcher(ListAttempt attempt, LookupChanges changes, RowBuilder builder) {
        this.attempt = attempt;
        this.changes = changes;
        this.builder = builder;
    }

    public static void follow(ListAttempt attempt, ListReading reading) {
        Map<UUID, String> cursors = new HashMap<>();
        long now = attempt.now().toEpochMilli();
        // A target's changes may lack a delete too, so now and then it is read whole.
        boolean whole = now - attempt.state().times().last(Check.LOOKUPS) >= CheckTimes.DAILY.toMillis();
        if (!whole) {
            attempt.state().lookupCursors().forEach((target, cursor) -> cursors.put(UUID.fromString(target), cursor));
        }
        LookupChanges changes = reading.reader().followLookups(cursors);
        LookupPatcher patcher =
                new LookupPatcher(attempt, changes, reading.mapper().builder());
        if (!attempt.startedEmpty()) {
            patcher.patch(whole);
        }
        Map<String, String> next = new TreeMap<>();
        changes.cursors().forEach((target, cursor) -> next.put(target.toString(), cursor));
        // An item that a whole read lacks may only be hidden, and its return would not be reported: read once more.
        patcher.blanked.stream()
                .filter(target -> !cursors.containsKey(target))
                .forEach(target -> next.remove(target.toString()));
        attempt.state().followLookupsFrom(next);
        if (whole) {
            attempt.state().times().mark(Check.LOOKUPS, now);
        }
    }

    private void patch(boolean daily) {
        List<Layout.Field> touched = attempt.layout().fields().stream()
                .filter(field -> field.source().hasLookupText() && changes.touches(field.source()))
                .toList();
        if (touched.isEmpty()) {
            return;
        }
        attempt.schema().confirm(attempt.plan(), Set.of(), attempt.plan().formulasMayLeak());
        RoaringBitmap live = attempt.items().liveIds();
        for (Layout.Field field : touched) {
            if (field.maskingOf(0).isEmpty()) {
                patch(field, live);
            } else if (daily || mayBeOutdated(field, live)) {
                // A masked lookup has no ids by which to find the rows that point at a changed item.
                attempt.decided("Read every item again, as the target of a masked lookup has changed.");
                attempt.state().oweRereadAfterThisRead();
            }
        }
    }

    /** A target without a cursor counts as changed in every run, which must not cost a whole read for nothing. */
    private boolean mayBeOutdated(Layout.Field field, RoaringBitmap live) {
        if (changes.cursors()
                .containsKey(requireNonNull(field.source().lookup()).listId())) {
            return true;
        }
        if (attempt.turn().isLimited() && attempt.state().cursor().phase() == ReadCursor.Phase.IN_FULL_READ) {
            // Otherwise each turn of a long read would owe another. The poll after its end starts the next.
            return false;
        }
        return changes.showsItems(field.source()) || hasTexts(field, live);
    }

    private boolean hasTexts(Layout.Field field, RoaringBitmap live) {
        Table texts = (field.child() == null ? attempt.main() : field.child())
                .select(List.of(field.columns().get(1).name()));
        RoaringBitmap ids = new RoaringBitmap();
        attempt.items().scan(texts, row -> {
            if (row.get(texts.keySize()) != null) {
                ids.add(ItemTable.idOf(row));
            }
        });
        return RoaringBitmap.intersects(ids, live);
    }

    private void patch(Layout.Field field, RoaringBitmap live) {
        Table table = field.child() == null ? attempt.main() : field.child();
        String idColumn = field.columns().get(0).name();
        String textColumn = field.columns().get(1).name();
        Table stored = table.select(List.of(idColumn, textColumn));
        Table patched = table.select(List.of(textColumn));
        int textCell = table.indexOf(textColumn);
        ColumnWriter writer = builder.writer(attempt.main(), field);
        int offset = builder.idOffset(field);
        Batcher<Row> patches = attempt.patching(patched);
        Issues.ColumnPatch issues = attempt.issues().patching(field.issueColumn());
        attempt.items().scan(stored, row -> {
            int id = ItemTable.idOf(row);
            Long targetId = row.get(stored.indexOf(idColumn), Long.class);
            if (targetId == null || targetId <= offset || targetId - offset >= FormerLists.SPAN || !live.contains(id)) {
                return;
            }
            changes.current(field.source(), targetId.intValue() - offset).ifPresent(lookup -> {
                long ordinal = field.child() == null ? 0 : ItemTable.ordinalOf(row);
                builder.startItem(id);
                @Nullable Object[] cells = builder.startRow(table, ordinal);
                writer.write(lookup, cells);
                // The issue is compared even if the row has the text already, as it may after a commit that was cut
                // short.
                issues.put(id, ordinal, builder.issues());
                Object text = cells[textCell];
                if (!Objects.equals(text, row.get(stored.indexOf(textColumn)))) {
                    if (text == null) {
                        blanked.add(requireNonNull(field.source().lookup()).listId());
                    }
                    patches.accept(ItemTable.withKeyOf(row, patched, text));
                }
            });
        });
        patches.flush();
        issues.flush();
    }
}

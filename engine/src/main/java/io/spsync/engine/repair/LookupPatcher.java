package io.spsync.engine.repair;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.LookupChanges;
import io.spsync.engine.rows.Keys;
import io.spsync.engine.rows.RowIds;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.state.CheckTimes;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.SchemaTracker;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.roaringbitmap.RoaringBitmap;

/** Carries changed texts of lookup targets into the live rows that point at them. */
public final class LookupPatcher {
    private final ListAttempt attempt;
    private final LookupChanges changes;

    /** The targets of the lookups that have lost a text. */
    private final Set<UUID> blanked = new HashSet<>();

    private LookupPatcher(ListAttempt attempt, LookupChanges changes) {
        this.attempt = attempt;
        this.changes = changes;
    }

    public static void follow(ListAttempt attempt, SchemaTracker schema, ListReader reader) {
        Map<UUID, String> cursors = new HashMap<>();
        long now = attempt.context().now().toEpochMilli();
        // A target's changes may lack a delete too, so now and then it is read whole.
        boolean whole = now - attempt.state().times().last(Check.LOOKUPS) >= CheckTimes.DAILY.toMillis();
        if (!whole) {
            attempt.state().lookupCursors().forEach((target, cursor) -> cursors.put(UUID.fromString(target), cursor));
        }
        LookupChanges changes = reader.followLookups(cursors);
        LookupPatcher patcher = new LookupPatcher(attempt, changes);
        if (!attempt.storedSchema().isEmpty(attempt.main().name())) {
            patcher.patch(schema);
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

    private void patch(SchemaTracker schema) {
        List<Layout.Field> touched = attempt.plan().layout().fields().stream()
                .filter(field -> field.source().hasLookupText() && changes.touches(field.source()))
                .toList();
        if (touched.isEmpty()) {
            return;
        }
        schema.confirm(attempt.plan(), Set.of(), attempt.plan().formulasMayLeak());
        RoaringBitmap live =
                RowIds.scan(attempt.destination(), attempt.main().name()).live();
        touched.forEach(field -> patch(field, live));
    }

    private void patch(Layout.Field field, RoaringBitmap live) {
        Table table = field.child() == null ? attempt.main() : field.child();
        int keySize = table.keySize();
        PatchBuffer patches = new PatchBuffer(
                attempt, table.select(List.of(field.columns().get(1).name())));
        LookupIssues issues = new LookupIssues(attempt, field);
        attempt.destination()
                .scan(table.select(field.columns().stream().map(Column::name).toList()), row -> {
                    Long targetId = row.get(keySize, Long.class);
                    if (targetId == null || !live.contains(Keys.idOf(row))) {
                        return;
                    }
                    changes.current(field.source(), targetId.intValue()).ifPresent(lookup -> {
                        String text =
                                issues.clean(lookup, Keys.idOf(row), keySize == 1 ? 0 : row.require(1, Long.class));
                        if (!Objects.equals(text, row.get(keySize + 1))) {
                            if (text == null) {
                                blanked.add(
                                        requireNonNull(field.source().lookup()).listId());
                            }
                            patches.add(keySize == 1 ? Row.of(row.get(0), text) : Row.of(row.get(0), row.get(1), text));
                        }
                    });
                });
        patches.flush();
        issues.flush();
    }
}

package io.spsync.sandbox;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One page of a delta round, of a list or of its drive, before it is rendered. */
record DeltaPage(List<Row> rows, String token, boolean last, boolean incremental) {

    /** The item is null if it was deleted. */
    record Row(int id, ItemKind kind, @Nullable Item item) {
        static Row of(Item item) {
            return new Row(item.id(), item.kind(), item);
        }
    }

    /**
     * What a token holds.
     *
     * @param change the last change that the caller need not be told of; during an enumeration, the last before it began
     * @param afterId the last id enumerated, or {@link #ENUMERATED}
     * @param rested whether the page before was an empty one
     */
    private record Cursor(long change, int afterId, boolean rested) {
        static final int ENUMERATED = -1;

        String seal(SpList list, String scope) {
            return Tokens.seal(scope, list.changes.epoch(), change, afterId, rested ? 1 : 0);
        }

        static Cursor open(SpList list, String scope, String token) {
            long[] numbers = Tokens.open(scope, token);
            if (numbers[0] != list.changes.epoch()) {
                throw GraphError.gone("resyncRequired");
            }
            return new Cursor(numbers[1], (int) numbers[2], numbers[3] == 1);
        }
    }

    String linkName() {
        return last ? "@odata.deltaLink" : "@odata.nextLink";
    }

    static DeltaPage read(SpList list, String scope, Query query) {
        int size = query.pageSize(list.site().tenant());
        String token = query.get("token").orElse(null);
        if ("latest".equals(token)) {
            return new DeltaPage(
                    List.of(),
                    new Cursor(list.changes.latest(), Cursor.ENUMERATED, false).seal(list, scope),
                    true,
                    true);
        }
        Cursor from = token == null ? new Cursor(list.changes.latest(), 0, false) : Cursor.open(list, scope, token);
        boolean incremental = from.afterId() == Cursor.ENUMERATED;
        if (AccessRules.hidesItems(list)) {
            return new DeltaPage(
                    List.of(),
                    new Cursor(from.change(), Cursor.ENUMERATED, false).seal(list, scope),
                    true,
                    incremental);
        }
        if (list.switches.is(Switch.DeltaPages.EMPTY_BETWEEN) && !from.rested()) {
            return new DeltaPage(
                    List.of(), new Cursor(from.change(), from.afterId(), true).seal(list, scope), false, incremental);
        }
        if (list.switches.is(Switch.DeltaPages.SHORT)) {
            size = Math.max(1, size / 3);
        }
        DeltaPage page = incremental ? changes(list, scope, from, size) : enumeration(list, scope, from, size);
        return list.switches.is(Switch.DeltaPages.DUPLICATES) ? page.withFirstRowAgain() : page;
    }

    private static DeltaPage enumeration(SpList list, String scope, Cursor from, int size) {
        List<Item> items = AccessRules.visibleAfter(list, from.afterId(), size + 1);
        boolean last = items.size() <= size;
        var next = new Cursor(
                from.change(), last ? Cursor.ENUMERATED : items.get(size - 1).id(), false);
        return new DeltaPage(items.stream().limit(size).map(Row::of).toList(), next.seal(list, scope), last, false);
    }

    private static DeltaPage changes(SpList list, String scope, Cursor from, int size) {
        List<ChangeLog.Change> changes = list.changes.after(from.change(), size + 1);
        boolean last = changes.size() <= size;
        var next =
                new Cursor(last ? list.changes.latest() : changes.get(size - 1).number(), Cursor.ENUMERATED, false);
        List<Row> rows = changes.stream()
                .limit(size)
                .filter(change -> !list.hides(change.itemId()))
                .map(change -> change.deleted()
                        ? new Row(change.itemId(), change.kind(), null)
                        : Row.of(list.item(change.itemId())))
                .toList();
        return new DeltaPage(rows, next.seal(list, scope), last, true);
    }

    private DeltaPage withFirstRowAgain() {
        return new DeltaPage(
                Stream.concat(rows.stream(), rows.stream().limit(1)).toList(), token, last, incremental);
    }
}

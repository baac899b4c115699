package io.spsync.engine.rows;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the destination holds for some items, to compare with what it should hold. */
public final class StoredRows {
    private static final int MAX_SHOWN = 60;

    private final Layout layout;
    private final int deletedAt;
    private final int syncedAt;
    private final Map<Integer, Row> mains;
    private final Map<Integer, Boolean> goneButLive = new HashMap<>();
    private final List<Map<Integer, List<Row>>> children = new ArrayList<>();
    private final Map<Integer, Set<Row>> issues = new HashMap<>();

    public StoredRows(ItemTable items, Layout layout, List<Integer> ids) {
        this(items, layout, ids, List.of(), false);
    }

    /** @param gone deleted items, whose values are not read: a batch's size does not allow for them */
    public StoredRows(ItemTable items, Layout layout, List<Integer> ids, List<Integer> gone, boolean withIssues) {
        this.layout = layout;
        this.deletedAt = layout.main().indexOf(StandardColumns.DELETED_AT);
        this.syncedAt = layout.main().indexOf(StandardColumns.SYNCED_AT);
        this.mains = items.readMain(layout.main(), ids);
        layout.children().forEach(child -> children.add(items.readChildren(child, ids)));
        Table marks = items.marks();
        items.readMain(marks, gone).forEach((id, row) -> goneButLive.put(id, row.get(marks.keySize()) == null));
        List<Integer> all = Stream.concat(ids.stream(), gone.stream()).toList();
        if (withIssues) {
            for (Row issue : items.readIssues(all)) {
                issues.computeIfAbsent(ItemTable.issueKeyOf(issue).itemId(), id -> new HashSet<>())
                        .add(issue);
            }
        }
    }

    public Optional<Row> main(int id) {
        return Optional.ofNullable(mains.get(id));
    }

    public boolean has(int id) {
        return mains.containsKey(id) || goneButLive.containsKey(id);
    }

    public boolean isLive(int id) {
        Row row = mains.get(id);
        return row == null ? goneButLive.getOrDefault(id, false) : row.get(deletedAt) == null;
    }

    public List<Row> children(int id, int child) {
        return children.get(child).getOrDefault(id, List.of());
    }

    public boolean hasIssues(int id) {
        return issues.containsKey(id);
    }

    public boolean sameIssues(ItemRows item) {
        return item.issues().isEmpty()
                ? !hasIssues(item.id())
                : Set.copyOf(item.issues()).equals(issues.get(item.id()));
    }

    public boolean sameChildren(ItemRows item, int child) {
        return children(item.id(), child).equals(item.children().get(child));
    }

    public boolean sameValues(ItemRows item) {
        Row stored = mains.get(item.id());
        if (stored == null) {
            return false;
        }
        for (int i = 0; i < stored.size(); i++) {
            if (differs(stored, item.main(), i)) {
                return false;
            }
        }
        return IntStream.range(0, children.size()).allMatch(child -> sameChildren(item, child));
    }

    /** Whether only such values differ as change with no edit of the item, like a lookup's text or a folder's path. */
    public boolean sameVersion(ItemRows item) {
        int etag = layout.main().indexOf(StandardColumns.ETAG);
        return isLive(item.id())
                && item.main().get(etag) != null
                && !differs(requireNonNull(mains.get(item.id())), item.main(), etag)
                && IntStream.range(0, children.size()).allMatch(child -> sameChildren(item, child));
    }

    /** Whether a stored item's author keeps their id, which follows their login. */
    public boolean sameAuthor(ItemRows item) {
        return !differs(
                requireNonNull(mains.get(item.id())), item.main(), layout.main().indexOf(StandardColumns.AUTHOR_ID));
    }

    /** Whether writing the item would take a stored value away. */
    public boolean wouldBlank(ItemRows item) {
        Row stored = mains.get(item.id());
        return stored != null
                && (IntStream.range(syncedAt, stored.size())
                                .anyMatch(i ->
                                        stored.get(i) != null && item.main().get(i) == null)
                        || IntStream.range(0, children.size())
                                .anyMatch(child -> item.children().get(child).isEmpty() && !sameChildren(item, child)));
    }

    /** In words, for an item whose row is there. */
    public String differences(ItemRows item) {
        Row stored = requireNonNull(mains.get(item.id()));
        List<String> found = new ArrayList<>();
        for (int i = 0; i < stored.size(); i++) {
            if (differs(stored, item.main(), i)) {
                found.add(layout.main().columns().get(i).name() + " is " + shown(stored.get(i)) + ", not "
                        + shown(item.main().get(i)));
            }
        }
        for (int child = 0; child < children.size(); child++) {
            if (!sameChildren(item, child)) {
                found.add("its rows in " + layout.children().get(child).name() + " differ");
            }
        }
        return String.join("; ", found);
    }

    private boolean differs(Row stored, Row wanted, int column) {
        // Any time of writing will do, but a rebuilt column has none.
        return column == syncedAt
                ? !(stored.get(column) instanceof Instant)
                : !Objects.equals(stored.get(column), wanted.get(column));
    }

    /** A value as a message quotes it. */
    public static String shown(@Nullable Object value) {
        return value == null ? "NULL" : "'" + Texts.quoted(value.toString(), MAX_SHOWN) + "'";
    }

    /** For a row under an id that no item can have. */
    public static String describeStray(String table, Row key) {
        return table + " has a row with the id " + shown(ItemTable.storedIdOf(key)) + ", which no item can have";
    }
}

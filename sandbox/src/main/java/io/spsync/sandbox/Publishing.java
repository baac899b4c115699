package io.spsync.sandbox;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** A list's content approval and drafts. Neither changes an item's permissions, and Graph shows neither setting. */
public final class Publishing {

    private static final int APPROVED = 0;
    private static final int REJECTED = 1;
    private static final int PENDING = 2;
    private static final int DRAFT = 3;

    /** A version's number and its {@code _ModerationStatus}. */
    record Stage(int major, int minor, int status) {
        String label() {
            return major + "." + minor;
        }
    }

    private final SpList list;

    /** By item, then by the first revision that has the stage. */
    private final Map<Integer, NavigableMap<Integer, Stage>> stages = new HashMap<>();

    // The highest id when each setting was turned on: items from before it are published.
    private int approvalAfter = Integer.MAX_VALUE;
    private int draftsAfter = Integer.MAX_VALUE;

    Publishing(SpList list) {
        this.list = list;
    }

    /** From now on an item that is added or edited is pending. */
    public Publishing requireApproval() {
        list.site().tenant().atomically(() -> {
            approvalAfter = list.store.lastId();
            if (list.switches.is(Switch.ApprovalColumn.SHOWN)) {
                list.addColumn(BuiltIn.MODERATION, "Approval Status", ColumnSpec.of(ColumnType.UNTYPED));
            }
        });
        return this;
    }

    /** From now on a file that is added or edited gets a minor version. */
    public Publishing keepDrafts() {
        if (!list.isLibrary()) {
            throw new IllegalStateException(list.name() + " is no library, so it has no minor versions");
        }
        list.site().tenant().atomically(() -> draftsAfter = list.store.lastId());
        return this;
    }

    /** Approves the current version, and makes a draft the next major one. It adds no version. */
    public Publishing publish(int itemId) {
        return restage(itemId, now -> new Stage(now.major() + Integer.signum(now.minor()), 0, APPROVED));
    }

    public Publishing reject(int itemId) {
        return restage(itemId, now -> new Stage(now.major(), now.minor(), REJECTED));
    }

    boolean requiresApproval() {
        return approvalAfter < Integer.MAX_VALUE;
    }

    Stage stage(Item item) {
        NavigableMap<Integer, Stage> later = stages.get(item.id());
        Map.Entry<Integer, Stage> found = later == null ? null : later.floorEntry(item.revision());
        return found == null
                ? next(new Stage(0, 0, APPROVED), item.id() > approvalAfter, item.id() > draftsAfter)
                : found.getValue();
    }

    /** Its next revision is a new version. */
    void superseded(Item item) {
        put(item, next(stage(item), requiresApproval(), draftsAfter < Integer.MAX_VALUE));
    }

    private static Stage next(Stage now, boolean moderated, boolean draft) {
        return draft
                ? new Stage(now.major(), now.minor() + 1, moderated ? DRAFT : APPROVED)
                : new Stage(now.major() + 1, 0, moderated ? PENDING : APPROVED);
    }

    private Publishing restage(int itemId, UnaryOperator<Stage> change) {
        list.site().tenant().atomically(() -> {
            Item item = list.item(itemId);
            put(item, change.apply(stage(item)));
            Item changed = item.edited(item.modified(), item.values());
            list.store.put(changed);
            list.changes.changed(changed);
        });
        return this;
    }

    private void put(Item before, Stage stage) {
        stages.computeIfAbsent(before.id(), id -> new TreeMap<>()).put(before.revision() + 1, stage);
    }
}

package io.spsync.core.source;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one list under one plan. For one thread at a time. */
public interface ListReader extends AutoCloseable {
    /**
     * The page at a position that an earlier page gave, or the first page of everything when it is null. Fails with
     * {@code CURSOR_EXPIRED} when the position is no use any more.
     */
    Page read(@Nullable String position);

    /** Everything, by a route that does not use change tracking, so that it can check what {@link #read} gave. */
    Page list(@Nullable String position);

    /** Whether each item of a read costs a unit of quota, as one that is fetched does. */
    boolean readsSingly();

    /** Whether another reader could go on from a page's position without asking again for what this one has given. */
    boolean isCheckpoint(String position);

    /** Every live id. Returns only when the listing ended without error. */
    void ids(IntConsumer visitor);

    /**
     * Visits the items with these ids, in pages that fit in memory; those that are gone are left out. It costs a unit of quota for each.
     */
    void fetch(List<Integer> ids, Consumer<Page> visitor);

    /** The retained versions of the first of these items, as far as they fit in memory. It costs a request for each item. */
    VersionPage versions(List<Integer> ids);

    /**
     * What has changed in the lists that the plan's lookups point at. Call it before reading items, so that no text in
     * them is older than the cursors it returns.
     *
     * @param cursors as last returned, or empty
     */
    LookupChanges followLookups(Map<UUID, String> cursors);

    /** Starts watching the list. The result gives the ids that were edited, added or deleted in the meantime. */
    Supplier<Set<Integer>> watch();

    @Override
    void close();
}

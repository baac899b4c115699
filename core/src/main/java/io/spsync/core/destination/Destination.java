package io.spsync.core.destination;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * A store that holds the copy. The engine decides names and values; a destination obeys.
 *
 * <p>Safe for many threads. Every read sees every commit that has returned, and values read back equal those written.
 * No wait is endless. Failures are {@code SyncException}s; after {@code DESTINATION_UNAVAILABLE} the next call
 * connects anew.
 */
public interface Destination extends AutoCloseable {
    Capabilities capabilities();

    /** Where the copy is, for people to read. No secret. */
    String location();

    /** Takes the named lock, or returns empty at once when anyone holds it, this object included. */
    Optional<Lock> tryLock(String name);

    /** The state records whose keys start with the prefix. Creates nothing: a new destination has none. */
    List<StateRecord> state(String keyPrefix);

    /** Empty when the name is free. A view or anything else that would clash with a table counts as one. */
    Optional<StoredTable> describe(String table);

    /**
     * The columns of many tables, for a store that can tell them in far fewer requests than {@link #describe} takes. Any
     * table may be left out, and a name that is not a table's must be.
     */
    default Map<String, Set<String>> columnsOf(List<String> tables) {
        return Map.of();
    }

    /**
     * Creates the table, or adds the columns that it lacks (as nullable) and widens {@code SHORT_TEXT} to {@code TEXT}.
     * Drops nothing. Safe to repeat, and to run from two processes at once.
     */
    void evolve(Table table);

    /**
     * Fails with {@code DESTINATION_REFUSED}, naming the limit, unless the store could hold a table of just these
     * columns with every value filled. It changes nothing, and is called before anything of a list is created.
     */
    default void checkFits(Table table) {}

    /** Like {@link #checkFits}, for a store that limits how many tables it holds. */
    default void checkRoom(List<String> newTables) {}

    /** A sentence for the user when the store could not give a table the name that the manual promises. */
    default Optional<String> namingWarning(String table) {
        return Optional.empty();
    }

    /** For a store that knows its names better than {@link DestinationFactory#queryNames} can. */
    default Optional<QueryNames> queryNames() {
        return Optional.empty();
    }

    /** Drops the table if it exists. */
    void drop(String table);

    /**
     * Stores the batch durably, making the state's own table when needed. No part becomes durable before the parts that
     * precede it. Fails with {@code STATE_CONFLICT}, before anything is stored, when a revision is not as expected.
     * After any other failure the outcome is unknown until the state is read.
     */
    void commit(Batch batch);

    /** The rows under the key prefixes (see {@link Write}), in any order. */
    List<Row> read(Table table, List<Row> prefixes);

    /**
     * Visits every row once, in any order and in bounded memory. The visitor may call this destination, and may patch
     * or delete rows that it has been shown.
     */
    void scan(Table table, Consumer<Row> visitor);

    /**
     * Scans only the rows under a key prefix (see {@link Write}). The default reads the whole table, so a store that can
     * find those rows by their key overrides it.
     */
    default void scan(Table table, Row prefix, Consumer<Row> visitor) {
        scan(table, prefix.filter(visitor));
    }

    /**
     * Whether any row lies under the key prefix. Every run asks it of each table of each list that shares one, so a store
     * that combines lists overrides the default, which scans them all. For up to a minute it may still say yes to rows that
     * were removed other than through this object. A no is always current.
     */
    default boolean hasRows(Table table, Row prefix) {
        AtomicBoolean found = new AtomicBoolean();
        scan(table.select(List.of()), prefix, row -> found.set(true));
        return found.get();
    }

    /** Called when a run has finished writing a list's tables: the moment to publish or compact them. */
    default void finish(List<Table> tables) {}

    /** Whether readers have yet to see what a stopped run stored, so that even an idle run must {@link #finish}. */
    default boolean awaitsFinish(List<Table> tables) {
        return false;
    }

    /**
     * Removes what a reader of the store or its files could still find of these tables' former values, as in earlier
     * versions or free pages. It is costly, so it is asked only after values were erased on purpose, and while no other
     * thread uses this object. A table that is not there is passed over.
     */
    default void expunge(List<String> tables) {}

    default Optional<Views> views() {
        return Optional.empty();
    }

    /** Empty where columns and tables keep the names that they were made with. */
    default Optional<Renames> renames() {
        return Optional.empty();
    }

    default Optional<Comments> comments() {
        return Optional.empty();
    }

    @Override
    void close();

    /** Held until closed, or until its holder dies as {@link Capabilities.Locking} says. Closing never fails. */
    interface Lock extends AutoCloseable {
        /** Whether it may have passed to another while it was open, as a lease can. Final once it is closed. */
        default boolean lost() {
            return false;
        }

        @Override
        void close();
    }
}

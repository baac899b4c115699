package io.spsync.core.destination.whole;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Renames;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Views;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * The tables of a store with no transactions and no partial updates. A method that {@link Destination} also has means
 * the same here.
 * Every row is whole: it has the columns of {@code whole}, which is what {@link #table} gave. A change is durable when
 * its call returns; a call that fails may have changed any of its rows.
 */
public interface WholeRowStore extends AutoCloseable {

    /** The table with every column that it has in the store. */
    Optional<Table> table(String name);

    boolean isEmpty(Table whole);

    void evolve(Table table);

    default void checkFits(Table table) {}

    void drop(String table);

    /** Stores each row in place of any that has its key. */
    void put(Table whole, List<Row> rows);

    /** Removes the rows that have these complete keys. */
    void delete(Table whole, List<Row> keys);

    /** Deletes, then puts; one of the two lists may be empty. A store that can should make it one step. */
    default void change(Table whole, List<Row> deletedKeys, List<Row> rows) {
        if (!deletedKeys.isEmpty()) {
            delete(whole, deletedKeys);
        }
        if (!rows.isEmpty()) {
            put(whole, rows);
        }
    }

    /** Whether reads also take a table of just the key and some other columns. */
    default boolean isColumnar() {
        return false;
    }

    /** Visits the rows under the prefixes, which need not fit in memory together. The visitor may write. */
    void read(Table whole, List<Row> prefixes, Consumer<Row> visitor);

    /** An empty prefix stands for every row. */
    void scan(Table whole, Row prefix, Consumer<Row> visitor);

    default boolean hasRows(Table whole, Row prefix) {
        AtomicBoolean found = new AtomicBoolean();
        scan(whole, prefix, row -> found.set(true));
        return found.get();
    }

    default void finish(List<Table> tables) {}

    default boolean awaitsFinish(List<Table> tables) {
        return false;
    }

    default void expunge(List<String> tables) {}

    default Optional<Renames> renames() {
        return Optional.empty();
    }

    default Optional<Views> views() {
        return Optional.empty();
    }

    @Override
    void close();
}

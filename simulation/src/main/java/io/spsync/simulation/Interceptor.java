package io.spsync.simulation;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import java.util.Map;
import java.util.function.Consumer;

/** Stands between the engine and a destination, to watch, to inject a fault or to plant a bug. */
public interface Interceptor {

    default void commit(Batch batch, Consumer<Batch> destination) {
        destination.accept(batch);
    }

    default void evolve(Table table, Consumer<Table> destination) {
        destination.accept(table);
    }

    default void drop(String table, Consumer<String> destination) {
        destination.accept(table);
    }

    default void show(View view, Consumer<View> destination) {
        destination.accept(view);
    }

    /** @param comments by column, and under {@code StoreFixture.TABLE_ITSELF} */
    default void comment(String table, Map<String, String> comments, Consumer<Map<String, String>> destination) {
        destination.accept(comments);
    }

    default void beforeRead() {}
}

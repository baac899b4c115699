package io.spsync.engine.features.embeddings;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.ColumnRole;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StoredSchema;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.EmbeddingState;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.List;
import java.util.Optional;

/** The columns that a list's embeddings are stored in. */
public final class VectorColumns {
    static final String HASH = ColumnRole.EMBEDDING_HASH_COLUMN;
    private static final String VECTOR = "sp_embedding";

    private VectorColumns() {}

    /** The state that describes them. A list that has no embeddings and wants none is spared the query. */
    static Optional<Stored<EmbeddingState>> state(
            Destination destination, SelectedList selected, Layout layout, StoredSchema storedSchema) {
        return selected.embedding() == null && !storedSchema.has(layout.main().name(), HASH)
                ? Optional.empty()
                : Optional.of(new StateStore(destination).embeddings(selected.key()));
    }

    /** The vector's column, then its hash's. */
    public static List<Column> of(EmbeddingState state) {
        int number = state.columnNumber();
        return List.of(
                Column.vector(number > 1 ? VECTOR + "_v" + number : VECTOR, state.dimensions()),
                Column.nullable(HASH, DataType.SHORT_TEXT).as(Column.Use.ID));
    }

    /** Whether it is the name of a vector column, in use or not. */
    public static boolean isVector(String column) {
        return column.matches(VECTOR + "(_v\\d+)?");
    }

    static boolean exist(EmbeddingState state, StoredSchema storedSchema, String table) {
        return state.dimensions() > 0 && of(state).stream().allMatch(column -> storedSchema.has(table, column.name()));
    }
}

package io.spsync.engine.features.embeddings;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StoredSchema;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** What is kept of a list's embeddings, in a record of its own. Field names are the stored form. */
public final class EmbeddingState {
    static final String HASH = "sp_embedding_hash";
    private static final String VECTOR = "sp_embedding";
    private static final String EVERY_ITEM = "all";
    private static final int MAX_OWED_BYTES = 16 << 10;

    /** Of the stored vectors. Empty before the first. */
    public String model = "";

    /** Of the vector column in use; 0 before the first. */
    public int dimensions;

    /** Of each vector column that the table has, in the order that they were made. */
    public List<Integer> sizes = List.of();

    /** The SharePoint columns whose text may be in a stored vector. */
    public List<String> sources = List.of();

    /** Whatever else decides the text. */
    public String recipe = "";

    /** The column that each word of the config has matched, so that it still does after a rename. */
    public Map<String, String> matched = Map.of();

    /** The items whose vector may be out of date: none when empty, "all", or their ids as a bitmap in Base64. */
    public String owed = "";

    /** A list that has no embeddings and wants none is spared the query. */
    static Optional<Stored<EmbeddingState>> read(
            Destination destination, SelectedList target, Layout layout, StoredSchema storedSchema) {
        return target.embedding() == null && !storedSchema.has(layout.main().name(), HASH)
                ? Optional.empty()
                : Optional.of(new StateStore(destination)
                        .one(target.key().embeddings(), StateFormat.bean(EmbeddingState.class), EmbeddingState::new));
    }

    /** The vector's column, then its hash's. */
    List<Column> columns() {
        int version = sizes.indexOf(dimensions) + 1;
        return List.of(
                Column.vector(version > 1 ? VECTOR + "_v" + version : VECTOR, dimensions),
                Column.nullable(HASH, DataType.SHORT_TEXT).as(Column.Use.ID));
    }

    boolean isIn(StoredSchema storedSchema, String table) {
        return dimensions > 0 && columns().stream().allMatch(column -> storedSchema.has(table, column.name()));
    }

    void resize(int newDimensions, Capabilities.Vectors vectors) {
        dimensions = newDimensions;
        sizes = vectors == Capabilities.Vectors.RESIZABLE
                ? List.of(dimensions)
                : Stream.concat(sizes.stream(), Stream.of(dimensions))
                        .distinct()
                        .toList();
    }

    boolean owesAll() {
        return owed.equals(EVERY_ITEM);
    }

    void oweAll() {
        owed = EVERY_ITEM;
    }

    void oweOnly(RoaringBitmap ids) {
        ids.runOptimize();
        if (ids.serializedSizeInBytes() > MAX_OWED_BYTES) {
            oweAll();
            return;
        }
        ByteBuffer bytes = ByteBuffer.allocate(ids.serializedSizeInBytes());
        ids.serialize(bytes);
        owed = ids.isEmpty() ? "" : Base64.getEncoder().encodeToString(bytes.array());
    }

    /** Empty when it owes all, as it does if the bitmap is damaged. */
    Optional<RoaringBitmap> owedIds() {
        RoaringBitmap ids = new RoaringBitmap();
        try {
            if (!owed.isEmpty() && !owesAll()) {
                ids.deserialize(ByteBuffer.wrap(Base64.getDecoder().decode(owed)));
            }
        } catch (IOException | RuntimeException damaged) {
            oweAll();
        }
        return owesAll() ? Optional.empty() : Optional.of(ids);
    }
}

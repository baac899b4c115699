package io.spsync.engine.features.embeddings;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.EmbeddingState;
import io.spsync.engine.state.LargeItems;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jsoup.Jsoup;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Reads items' texts and embeddings from the destination, a chunk at a time. */
final class StoredItems {
    private static final int MAX_CHUNK = 500;
    private static final int BYTES_A_NUMBER_AS_JSON = 16;
    // Positions after the key.
    private static final int DELETED_AT = 0;
    private static final int VECTOR = 1;
    private static final int HASH = 2;

    private final ItemTable items;
    private final EmbeddedText recipe;
    private final Table main;
    private final int chunk;
    private final LargeItems large;

    /** @param state one whose columns exist */
    StoredItems(
            Destination destination,
            ItemTable items,
            Layout layout,
            EmbeddedText recipe,
            EmbeddingState state,
            LargeItems large) {
        this.large = large;
        this.items = items;
        this.recipe = recipe;
        Set<Column> columns = new LinkedHashSet<>(
                layout.main().select(List.of(StandardColumns.DELETED_AT)).columns());
        columns.addAll(VectorColumns.of(state));
        recipe.parts.stream()
                .filter(part -> part.table().name().equals(layout.main().name()))
                .forEach(part -> columns.addAll(part.table().columns()));
        this.main = ItemTable.main(layout.main().name(), List.copyOf(columns));
        Capabilities.Commits limits = destination.capabilities().commits();
        long fitting = limits.maxBytes() / BYTES_A_NUMBER_AS_JSON / state.dimensions();
        this.chunk = (int) Math.max(1, Math.min(fitting, Math.min(limits.maxItems(), MAX_CHUNK)));
    }

    RoaringBitmap everyId() {
        return items.ids().all();
    }

    /** Each chunk is small enough for its vectors to be one commit, and for its texts to fit in memory. Ids without a row are passed over. */
    void visit(RoaringBitmap ids, Consumer<List<StoredItem>> visitor) {
        Batcher.forEach(
                ids, chunk, some -> large.split(some, Integer::intValue).forEach(run -> visitor.accept(read(run))));
    }

    private List<StoredItem> read(List<Integer> ids) {
        List<Row> rows = items.read(main, ids);
        Map<Integer, StringJoiner> texts = new HashMap<>();
        for (EmbeddedText.TextSource part : recipe.parts) {
            Table source = part.table();
            boolean child = !source.name().equals(main.name());
            List<Row> holders = !child
                    ? rows
                    : items.read(source, ids).stream()
                            .sorted(Comparator.comparing(ItemTable::ordinalOf))
                            .toList();
            int[] positions = source.columnNames().stream()
                    .skip(source.keySize())
                    .mapToInt((child ? source : main)::indexOf)
                    .toArray();
            for (Row row : holders) {
                for (int position : positions) {
                    String text = plain(row.get(position, String.class), part.html());
                    if (!text.isEmpty()) {
                        texts.computeIfAbsent(ItemTable.idOf(row), id -> new StringJoiner("\n"))
                                .add(text);
                    }
                }
            }
        }
        return rows.stream()
                .sorted(Comparator.comparing(ItemTable::idOf))
                .map(row -> item(row, texts.get(ItemTable.idOf(row))))
                .toList();
    }

    private StoredItem item(Row row, @Nullable StringJoiner text) {
        boolean live = row.get(main.keySize() + DELETED_AT) == null;
        return new StoredItem(
                ItemTable.idOf(row),
                live && text != null ? text.toString() : "",
                row.get(main.keySize() + VECTOR) != null,
                row.get(main.keySize() + HASH, String.class));
    }

    /** An entity in markup can stand for a NUL or a lone surrogate, so the text is cleaned once more. */
    private static String plain(@Nullable String stored, boolean html) {
        return stored == null
                ? ""
                : (html ? Texts.clean(Jsoup.parseBodyFragment(stored).text()) : stored).strip();
    }
}

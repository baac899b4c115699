package io.spsync.engine;

import io.spsync.core.destination.Column;
import java.util.List;

/**
 * The embeddings that one list has.
 *
 * @param itemUrlPrefix with an item's id appended, the address that opens the item
 * @param column of the list's table
 * @param model as in {@link EmbeddingRule#model}
 * @param sources the internal names of the columns whose text may be in them
 * @param complete false while some items wait for theirs
 */
public record StoredVectors(
        CatalogList list, String itemUrlPrefix, Column column, String model, List<String> sources, boolean complete) {}

package io.spsync.engine;

import org.jspecify.annotations.Nullable;

/**
 * A lookup of one list that holds text, and a list that the text may have come from.
 *
 * @param target null if the catalog does not have that list
 */
public record StoredLookup(
        CatalogList list, String internalName, @Nullable CatalogList target) {}

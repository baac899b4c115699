package io.spsync.engine.schema;

import io.spsync.engine.state.MappedColumn;
import java.util.UUID;

/** Reads what a stored lookup's recipe says of its target. The recipe is a digest, so it can only confirm a guess. */
public final class LookupRecipe {
    private LookupRecipe() {}

    public static boolean shows(MappedColumn lookup, UUID listId, String column) {
        return lookup.recipe().endsWith(ColumnMatcher.lookupDigest(listId, column));
    }
}

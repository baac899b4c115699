package io.spsync.core.source;

import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Texts of lookup targets that may differ from those in the copy. */
public interface LookupChanges {
    /** To be stored once the copy has taken the changes; by target list. */
    Map<UUID, String> cursors();

    boolean touches(SourceColumn column);

    /** False for a target that is empty, or that this sign-in may not read. */
    boolean showsItems(SourceColumn column);

    /**
     * A lookup with the target's present text (none if it was deleted), or empty when it has not changed. Where the text
     * cannot be taken, the lookup is the salvage of a flawed value.
     */
    Optional<Value> current(SourceColumn column, int targetId);
}

package io.spsync.engine.state;

import java.util.List;
import java.util.UUID;

/**
 * What a calculated column or a lookup takes its values from.
 *
 * @param inputs every column that a stored value may have come from, under earlier definitions too: an internal name,
 *     or for a lookup the target's id, a slash and an internal name
 * @param digest of the definitions that decide its values besides its own; when it changes they are read again
 * @param returned whether a lookup was ever pointed back at an earlier target, so that its detached ids are of two lists
 */
public record Lineage(List<String> inputs, String digest, boolean returned) {
    public static final Lineage NONE = new Lineage(List.of(), "");

    public Lineage(List<String> inputs, String digest) {
        this(inputs, digest, false);
    }

    /** The input that stands for a column of a lookup's target. */
    public static String input(UUID listId, String column) {
        return listId + "/" + column;
    }
}

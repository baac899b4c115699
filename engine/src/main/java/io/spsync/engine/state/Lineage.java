package io.spsync.engine.state;

import java.util.List;

/**
 * What a calculated column or a lookup takes its values from.
 *
 * @param inputs every column that a stored value may have come from, under earlier definitions too: an internal name,
 *     or for a lookup the target's id, a slash and an internal name
 * @param digest of the definitions that decide its values besides its own; when it changes they are read again
 */
public record Lineage(List<String> inputs, String digest) {}

package io.spsync.core.source;

import java.util.Map;
import java.util.Set;

/**
 * Which of some items are published: approved, and no draft.
 *
 * @param etags of those that are
 * @param gone those that SharePoint did not find, and which may have been published
 */
public record PublishedItems(Map<Integer, String> etags, Set<Integer> gone) {
    public static final PublishedItems NONE = new PublishedItems(Map.of(), Set.of());
}

package io.spsync.core.source;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list item, file or folder in its latest state.
 *
 * @param etag in one spelling, however it was read
 * @param location set for every item of a library, and for any that is read with its {@link BuiltIns#FOLDER}
 * @param file set for a library's files only
 * @param values one for each of the plan's columns; null where the item has none
 */
public record Item(
        int id,
        @Nullable String etag,
        @Nullable Instant created,
        @Nullable Instant modified,
        Value.@Nullable PersonRef author,
        Value.@Nullable PersonRef editor,
        @Nullable String contentType,
        boolean folder,
        @Nullable Location location,
        @Nullable File file,
        List<@Nullable Value> values) {

    /** @param folderPath server-relative and decoded, of the folder that holds the item */
    public record Location(String folderPath, String name) {
        public String path() {
            return folderPath + "/" + name;
        }
    }

    public record File(
            @Nullable String url,
            @Nullable Long size,
            @Nullable String hash) {}
}

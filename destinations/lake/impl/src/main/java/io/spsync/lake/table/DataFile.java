package io.spsync.lake.table;

/**
 * A Parquet file of a table.
 *
 * @param path in the storage
 * @param rows or {@link #UNCOUNTED}
 */
public record DataFile(String path, long bytes, long rows, KeyBounds bounds) {
    /** Another program's file may come without a count. */
    public static final long UNCOUNTED = -1;
}

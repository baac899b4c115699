package io.spsync.core.destination;

/**
 * Renames in place, in a destination that can. Each call is atomic and keeps every value. The caller has made sure that
 * the old name exists and the new one is free. A view that used the old name may be broken until it is put again, and
 * {@link Views#put} then accepts other columns.
 */
public interface Renames {
    void column(String table, String from, String to);

    void table(String from, String to);
}

package io.spsync.engine;

/** Hears how a command that works through stored tables is getting on. It is called from the caller's thread. */
public interface TableProgress {
    TableProgress NONE = new TableProgress() {};

    enum Step {
        /** Looking for values that the target of a migration cannot hold. */
        CHECK,
        COPY,
        COMPARE,
        /** Giving the rows of a replaced list new ids. */
        RENUMBER
    }

    /** A step may begin more than once, when the copy has changed meanwhile. */
    default void began(Step step, int tables) {}

    /** So many more of the table's rows have been dealt with. */
    default void advanced(String table, long rows) {}

    default void finished(String table) {}
}

package io.spsync.core;

/** Sentences that several errors share. */
public final class Remedies {
    /** Follows every remedy that names {@code reset}. */
    public static final String RESET_LOSES = "A reset loses the rows of deleted items, the values of removed and frozen"
            + " columns, and the history that SharePoint no longer retains.";

    private Remedies() {}
}

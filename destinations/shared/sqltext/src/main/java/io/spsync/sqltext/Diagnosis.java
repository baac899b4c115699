package io.spsync.sqltext;

import io.spsync.core.SyncException;

/** @param detail the engine's own code or words, where they can hold neither a secret nor a row's data */
public record Diagnosis(SqlFault fault, String detail) {
    /** Carries no cause, since a driver's message may quote a row or a connection string. */
    public SyncException toException(String action, String location) {
        return new SyncException(
                fault.code,
                "Cannot " + action + ": " + location + " " + fault.cause + " (" + detail + ").",
                fault.remedy);
    }
}

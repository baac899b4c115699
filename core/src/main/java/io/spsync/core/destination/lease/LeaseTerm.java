package io.spsync.core.destination.lease;

import io.spsync.core.destination.StateRecord;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** The value of a lease's record: who has it and until when, in words that a user can read in the table. */
record LeaseTerm(String holder, Instant until) {
    /** A freed lease keeps its record, so that its revision never comes round again for a former holder to match. */
    static final String FREE = "free";

    private static final String BETWEEN = " holds it until ";

    /** Empty for a free lease, and for a damaged record, which must not lock a list for ever. */
    static Optional<LeaseTerm> of(StateRecord record) {
        String[] parts = record.value().split(BETWEEN, 2);
        try {
            return parts.length == 2 ? Optional.of(new LeaseTerm(parts[0], Instant.parse(parts[1]))) : Optional.empty();
        } catch (DateTimeParseException damaged) {
            return Optional.empty();
        }
    }

    String text() {
        return holder + BETWEEN + until;
    }
}

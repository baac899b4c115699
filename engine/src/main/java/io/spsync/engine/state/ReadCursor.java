package io.spsync.engine.state;

import org.jspecify.annotations.Nullable;

/**
 * Where a list's next read starts. A read from the start is a full read, and every later one gives only changes.
 *
 * @param position the source's token; null at the start, and after a full read of a list whose changes cannot be followed
 */
public record ReadCursor(Phase phase, @Nullable String position) {
    static final ReadCursor START = new ReadCursor(Phase.START, null);

    public enum Phase {
        START,
        IN_FULL_READ,
        AFTER_FULL_READ,
        IN_CHANGES,
        AFTER_CHANGES
    }

    static ReadCursor at(@Nullable String position, boolean fullRead, boolean midRead) {
        Phase within = fullRead ? Phase.IN_FULL_READ : Phase.IN_CHANGES;
        Phase after = fullRead ? Phase.AFTER_FULL_READ : Phase.AFTER_CHANGES;
        return position == null && !fullRead ? START : new ReadCursor(midRead ? within : after, position);
    }

    ReadCursor next(@Nullable String nextPosition, boolean lastPage) {
        return at(nextPosition, atStart() || phase == Phase.IN_FULL_READ, !lastPage);
    }

    /** Whether the next read starts from the first item. */
    public boolean atStart() {
        return position == null;
    }

    public boolean midRead() {
        return phase == Phase.IN_FULL_READ || phase == Phase.IN_CHANGES;
    }

    /** Whether the read that it lies in, or at the end of, is of every item. */
    public boolean ofFullRead() {
        return phase == Phase.IN_FULL_READ || phase == Phase.AFTER_FULL_READ;
    }
}

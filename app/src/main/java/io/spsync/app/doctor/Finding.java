package io.spsync.app.doctor;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import java.util.List;
import java.util.stream.Stream;

/**
 * The outcome of one check.
 *
 * @param remedy lines that say what to do
 */
public record Finding(Level level, String text, List<String> remedy) {
    public enum Level {
        OK,
        /** A run works, but could work better. */
        ADVICE,
        FAILED
    }

    /** Whether a line of the remedy is for an admin to paste, and so no sentence. */
    public boolean isCommand(String line) {
        return !line.equals(remedy.get(0)) && !line.matches("(?s)\\p{Lu}\\p{Ll}* .*[.:].*|.*\\bspsync [a-z]+ .*");
    }

    static Finding ok(String text) {
        return new Finding(Level.OK, text, List.of());
    }

    static Finding advice(String text, String... remedy) {
        return new Finding(Level.ADVICE, text, List.of(remedy));
    }

    /** A stop that the user asked for is no finding, and ends the checks. */
    static Finding failed(SyncException failure, List<String> commands) {
        if (failure.code() == ErrorCode.CANCELLED) {
            throw failure;
        }
        return new Finding(
                Level.FAILED,
                failure.problem(),
                Stream.concat(Stream.of(failure.remedy()), commands.stream()).toList());
    }
}

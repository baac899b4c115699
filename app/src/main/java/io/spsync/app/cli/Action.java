package io.spsync.app.cli;

/** A command whose options picocli has filled in. */
interface Action {
    Exit run(CommandContext context);

    /** Whether a failure of the whole command must reach stdout as JSON too. */
    default boolean printsJson() {
        return false;
    }
}

package io.spsync.app.cli;

import io.spsync.app.output.Terminal;
import picocli.CommandLine.Option;

/** {@code --yes}, for the commands that ask before they change the copy. */
final class YesOption {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask first.")
    boolean given;

    /**
     * Call it with the copy closed, so that nothing is held while a person thinks.
     *
     * @param done completes "Nothing was"
     */
    boolean confirms(Terminal terminal, String done) {
        boolean confirmed = given || terminal.ask("Go ahead? [y/N]").matches("(?i)y|yes");
        if (!confirmed) {
            terminal.tell("Nothing was " + done + ". Answer yes, or pass --yes.");
        }
        return confirmed;
    }
}

package io.spsync.app.cli;

import static java.util.Objects.requireNonNull;

import io.spsync.app.config.Config;
import io.spsync.app.output.TableProgressLines;
import io.spsync.app.output.Terminal;
import io.spsync.app.runtime.MovedCopy;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Move a copy to another destination, with its deleted rows, history and cursors. Needs no sign-in.",
        footer = {"%nExamples:", "  spsync migrate laptop.yaml server.yaml"})
final class MigrateCommand implements Action {
    @Parameters(
            index = "0",
            paramLabel = "FROM",
            description = "The config of the existing copy, which stays as it is.")
    @Nullable
    Path from;

    @Parameters(index = "1", paramLabel = "TO", description = "The same config with an empty destination.")
    @Nullable
    Path to;

    @Option(names = "--allow-loss", description = "Go ahead although the target cannot hold everything exactly.")
    boolean allowLoss;

    @Override
    public Exit run(CommandContext context) {
        Terminal terminal = context.terminal();
        Config before = context.config(requireNonNull(from));
        Config after = context.config(requireNonNull(to));
        MovedCopy moved = MovedCopy.move(
                context.host(), before, after, allowLoss, new TableProgressLines(terminal, context.time()));
        moved.warnings().forEach(warning -> terminal.tell("warning: " + warning));
        moved.report().notes().forEach(note -> terminal.tell("note: " + note));
        terminal.print(moved.summary());
        terminal.print("The source is unchanged. From now on, run " + to + " in place of " + from + ".");
        return Exit.DONE;
    }
}

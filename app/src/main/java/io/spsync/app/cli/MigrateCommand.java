package io.spsync.app.cli;

import static java.util.Objects.requireNonNull;

import io.spsync.app.config.Config;
import io.spsync.app.output.Formats;
import io.spsync.app.output.TableProgressLines;
import io.spsync.app.output.Terminal;
import io.spsync.core.destination.Destination;
import io.spsync.engine.Migration;
import io.spsync.engine.MigrationReport;
import io.spsync.engine.StoredCopy;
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
        Migration migration = new Migration(before.replication(), after.replication(), allowLoss);
        try (Destination source = context.host().open(before).openToRead()) {
            StoredCopy copy = new StoredCopy(before.replication().name(), source, context.time());
            // Opening a destination to write may change it, and this one may be the source or somebody's copy.
            try (Destination target = context.host().open(after).openToRead()) {
                copy.checkMigration(target, migration);
            }
            try (Destination target = context.host().open(after).openToWrite()) {
                MigrationReport report =
                        copy.migrate(target, migration, new TableProgressLines(terminal, context.time()));
                print(terminal, report, target.location());
            }
        }
        return Exit.DONE;
    }

    private void print(Terminal terminal, MigrationReport report, String location) {
        report.renamed()
                .forEach((old, name) -> terminal.tell(
                        "warning: " + old + " is now " + name + ", as the target cannot take the old name."));
        report.losses().forEach(loss -> terminal.tell("warning: " + loss.sentence()));
        report.notes().forEach(note -> terminal.tell("note: " + note));
        long rows = report.rows().values().stream().mapToLong(Long::longValue).sum();
        terminal.print("Moved " + Formats.count(rows, "row") + " in "
                + Formats.count(report.rows().size(), "table") + " to " + location
                + ", and compared each with the source.");
        terminal.print("The source is unchanged. From now on, run " + to + " in place of " + from + ".");
    }
}

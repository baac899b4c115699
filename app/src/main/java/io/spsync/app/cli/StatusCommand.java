package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.health.StatusCheck;
import io.spsync.app.health.StatusReport;
import io.spsync.app.output.JsonReports;
import io.spsync.app.output.Terminal;
import io.spsync.app.output.TextStatus;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.core.SyncException;
import io.spsync.engine.StoredCopy;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Show how current each list's copy is. Needs no sign-in.",
        footer = {"%nExamples:", "  spsync status replication.yaml", "  spsync status replication.yaml --check --quiet"
        })
final class StatusCommand implements Action {
    @Mixin
    ConfigArgument config = new ConfigArgument();

    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;

    @Option(names = "--check", description = "Exit with 1 or 3 when all or some lists are failing or stale.")
    boolean check;

    @Option(
            names = {"-q", "--quiet"},
            description = "Print only the lists that are failing or stale.")
    boolean quiet;

    @Option(
            names = "--events",
            paramLabel = "N",
            description = "Show the last N events instead, such as changed columns and resets.")
    @Nullable
    Integer events;

    @Override
    public Exit run(CommandContext context) {
        Terminal terminal = context.terminal();
        if (events != null && (events < 1 || check || quiet)) {
            throw SyncException.config(
                    events < 1
                            ? "--events needs a number of at least 1."
                            : "--events cannot be combined with --check or --quiet.",
                    "Run `spsync status CONFIG --events 20`, say.");
        }
        Config read = config.read(context);
        try (OpenCopy open = context.host().open(read).readCopy()) {
            StoredCopy copy = open.stored();
            if (events != null) {
                if (json) {
                    terminal.print(JsonReports.events(copy.events(events)));
                } else {
                    TextStatus.events(terminal, copy.events(events));
                }
                return Exit.DONE;
            }
            StatusCheck judge = new StatusCheck(
                    read.schedule(),
                    read.watching().staleAfter(),
                    copy.checksSavedEvery(),
                    context.time().now());
            StatusReport report = new StatusReport(
                    open.destination().location(), copy.status(), copy.uncopied(), copy.held(), judge::of);
            if (json) {
                terminal.print(JsonReports.status(report));
            } else if (quiet) {
                TextStatus.trouble(terminal, report);
            } else {
                TextStatus.print(terminal, report, check);
            }
            if (!check || (report.inTrouble() == 0 && report.expected() > 0)) {
                return Exit.DONE;
            }
            return report.inTrouble() < report.expected() ? Exit.PARTLY_DONE : Exit.FAILED;
        }
    }

    @Override
    public boolean printsJson() {
        return json;
    }
}

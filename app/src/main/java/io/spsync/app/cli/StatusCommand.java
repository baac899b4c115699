package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.output.JsonReports;
import io.spsync.app.output.TextReports;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.engine.ListStatus;
import io.spsync.engine.StoredCopy;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Show how current each list's copy is. Needs no sign-in.",
        footer = {"%nExamples:", "  spsync status replication.yaml", "  spsync status replication.yaml --json"})
final class StatusCommand implements Action {
    @Mixin
    ConfigArgument config = new ConfigArgument();

    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;

    @Override
    public Exit run(CommandContext context) {
        Config read = config.read(context);
        try (Destination destination = context.host().open(read).openToRead()) {
            List<ListStatus> lists = new StoredCopy(read.replication().name(), destination, Timekeeper.SYSTEM).status();
            if (json) {
                context.terminal().print(JsonReports.status(lists));
            } else {
                TextReports.status(context.terminal(), destination.location(), lists);
            }
        }
        return Exit.DONE;
    }

    @Override
    public boolean printsJson() {
        return json;
    }
}

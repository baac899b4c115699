package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.output.JsonReports;
import io.spsync.app.output.Terminal;
import io.spsync.app.output.TextDrift;
import io.spsync.core.SyncException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Name the sites whose lists or columns differ from the majority's. Writes nothing.",
        footer = {"%nExamples:", "  spsync drift replication.yaml", "  spsync drift replication.yaml --json"})
final class DriftCommand implements Action {
    @Mixin
    ConfigArgument config = new ConfigArgument();

    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;

    @Override
    public Exit run(CommandContext context) {
        Terminal terminal = context.terminal();
        Config read = config.read(context);
        if (!read.replication().hasGroups()) {
            throw SyncException.config(
                    "drift compares the sites of one entry, and each entry of this config names only one.",
                    "Name the sites together with match, urls or from_list.");
        }
        return new EngineCommand(context, read)
                .drift(
                        json
                                ? report -> terminal.print(JsonReports.drift(report))
                                : report -> TextDrift.print(terminal, report));
    }

    @Override
    public boolean printsJson() {
        return json;
    }
}

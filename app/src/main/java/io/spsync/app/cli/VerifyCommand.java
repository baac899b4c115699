package io.spsync.app.cli;

import io.spsync.app.output.JsonReports;
import io.spsync.app.output.Terminal;
import io.spsync.app.output.TextReports;
import io.spsync.engine.RunOptions;
import io.spsync.engine.Shard;
import io.spsync.engine.VerifyReport;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Compare every value in the copy with SharePoint.",
        footer = {
            "%nExits with 4 when it finds differences.",
            "%nExamples:",
            "  spsync verify replication.yaml",
            "  spsync verify replication.yaml --list Projects --repair"
        })
final class VerifyCommand implements Action {
    @Mixin
    ConfigArgument config = new ConfigArgument();

    @Option(names = "--repair", description = "Mend the differences.")
    boolean repair;

    @Mixin
    ListOptions common = new ListOptions();

    @Option(names = "--allow-mass-delete", description = "Repair even if most of a list's rows would be deleted.")
    boolean allowMassDelete;

    @Override
    public Exit run(CommandContext context) {
        Terminal terminal = context.terminal();
        EngineCommand job = new EngineCommand(context, config.read(context), Shard.WHOLE, common.quiet);
        RunOptions options = new RunOptions(common.lists, false, allowMassDelete).onSite(common.site);
        Consumer<VerifyReport> show = common.json
                ? report -> terminal.print(JsonReports.verify(report))
                : common.quiet
                        ? report -> TextReports.differences(terminal, report)
                        : report -> TextReports.verify(terminal, report);
        return job.verify(options, repair, show);
    }

    @Override
    public boolean printsJson() {
        return common.json;
    }
}

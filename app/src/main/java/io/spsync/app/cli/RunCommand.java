package io.spsync.app.cli;

import io.spsync.app.output.JsonReports;
import io.spsync.app.output.Terminal;
import io.spsync.app.output.TextPlans;
import io.spsync.app.output.TextReports;
import io.spsync.engine.RunOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Copy what has changed since the last run; the first time, everything.",
        footer = {
            "%nExamples:",
            "  spsync run replication.yaml",
            "  spsync run replication.yaml --list Projects --full-refresh"
        })
final class RunCommand implements Action {
    @Mixin
    ConfigArgument config = new ConfigArgument();

    @Mixin
    ListOptions common = new ListOptions();

    @Option(names = "--full-refresh", description = "Read everything again, and mend whatever differs.")
    boolean fullRefresh;

    @Option(names = "--dry-run", description = "Show the schema changes that a run would make, and write nothing.")
    boolean dryRun;

    @Option(names = "--allow-mass-delete", description = "Go ahead even if most of a list's rows would be deleted.")
    boolean allowMassDelete;

    @Option(
            names = "--confirm-config",
            description =
                    "Go ahead even if another config file last wrote the copy, and this one erases or adds to it.")
    boolean confirmConfig;

    @Mixin
    ShardOption shard = new ShardOption();

    @Override
    public Exit run(CommandContext context) {
        Terminal terminal = context.terminal();
        EngineCommand job = new EngineCommand(context, config.read(context), shard.value, common.quiet);
        RunOptions options =
                new RunOptions(common.lists, fullRefresh, allowMassDelete, shard.value, confirmConfig, common.site);
        if (dryRun) {
            return job.discover(
                    options,
                    common.json
                            ? plan -> terminal.print(JsonReports.changes(plan))
                            : plan -> TextPlans.changes(terminal, plan));
        }
        return job.run(
                options,
                config.file(),
                common.json
                        ? report -> terminal.print(JsonReports.run(report))
                        : common.quiet ? report -> {} : report -> TextReports.run(terminal, report));
    }

    @Override
    public boolean printsJson() {
        return common.json;
    }
}

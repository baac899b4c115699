package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.config.WatchSettings;
import io.spsync.app.output.TextPlans;
import io.spsync.engine.RunOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Show what would be copied and skipped, and the quota it takes.",
        footer = {"%nExamples:", "  spsync discover replication.yaml"})
final class DiscoverCommand implements Action {
    @Mixin
    ConfigArgument config = new ConfigArgument();

    @Override
    public Exit run(CommandContext context) {
        Config read = config.read(context);
        WatchSettings watching = read.watching();
        return new EngineCommand(context, read)
                .discover(
                        RunOptions.DEFAULT,
                        found -> TextPlans.discovery(
                                context.terminal(), found, watching.recheck(), watching.maxUnitsPerDay()));
    }
}

package io.spsync.app.cli;

import io.spsync.app.grants.AccessRequest;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Write the request for access, for an admin. Needs no sign-in.",
        footer = {"%nExamples:", "  spsync grants replication.yaml --output grants.md"})
final class GrantsCommand implements Action {
    @Mixin
    ConfigArgument config = new ConfigArgument();

    @Option(names = "--output", paramLabel = "FILE", description = "Where to write the Markdown. Default: stdout.")
    @Nullable
    Path output;

    @Override
    public Exit run(CommandContext context) {
        String page = AccessRequest.page(config.read(context));
        if (output == null) {
            page.lines().forEach(context.terminal()::print);
        } else {
            OutputFile.write(output, page);
            context.terminal().print("Wrote " + output + ". Send it to your Microsoft 365 admin.");
        }
        return Exit.DONE;
    }
}

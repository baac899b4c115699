package io.spsync.app.cli;

import static java.util.Objects.requireNonNull;

import io.spsync.app.config.Config;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** The file that most commands start from. */
final class ConfigArgument {
    @Parameters(paramLabel = "CONFIG", description = "The replication's YAML file.")
    private @Nullable Path file;

    Config read(CommandContext context) {
        return context.config(file());
    }

    Path file() {
        return requireNonNull(file);
    }
}

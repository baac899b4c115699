package io.spsync.app.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code run} and {@code verify} share. */
final class ListOptions {
    @Option(
            names = "--list",
            paramLabel = "NAME",
            description = "Only this list, by name, title, id or table. Repeatable.")
    List<String> lists = new ArrayList<>();

    @Option(names = "--site", paramLabel = "URL", description = "Only this site, without its subsites.")
    @Nullable
    String site;

    @Option(
            names = {"-q", "--quiet"},
            description = "Print only trouble.")
    boolean quiet;

    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;
}

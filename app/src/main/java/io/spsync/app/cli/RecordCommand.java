package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.output.Terminal;
import io.spsync.app.recording.Assumption;
import io.spsync.app.recording.Recorder;
import io.spsync.app.recording.Recording;
import io.spsync.core.SyncException;
import io.spsync.engine.Listener;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Record a sample of Graph's replies, without your content, for a bug report.",
        footer = {
            "%nIt writes nothing to the destination. Read the file before you send it.",
            "%nExamples:",
            "  spsync record replication.yaml --output recording.json"
        })
final class RecordCommand implements Action {
    @Mixin
    ConfigArgument config = new ConfigArgument();

    @Option(names = "--output", paramLabel = "FILE", description = "The file to write. Default: ./recording.json")
    Path output = Path.of("recording.json");

    @Override
    public Exit run(CommandContext context) {
        Terminal terminal = context.terminal();
        Config read = config.read(context);
        if (!Recording.mayReplace(output)) {
            throw SyncException.config(
                    output + " is not a recording, so it will not be replaced.",
                    "Give --output the name of a new file.");
        }
        terminal.tell("Reading a sample of each list.");
        Recorder.Result result = new Recorder(context.host(), read, Listener.NONE).record();
        OutputFile.write(output, result.text());
        result.failures().forEach(failure -> terminal.tell("warning: " + failure));
        terminal.print("Wrote " + result.requests() + " replies to " + output + ". Read it before you send it.");
        for (Assumption.Verdict verdict : Assumption.Verdict.values()) {
            List<Assumption> some = result.assumptions().stream()
                    .filter(each -> each.verdict() == verdict)
                    .toList();
            terminal.print("");
            terminal.print(
                    verdict.heading() + " " + some.size() + " of SPSync's assumptions" + (some.isEmpty() ? "." : ":"));
            some.forEach(assumption -> terminal.print("  " + assumption.statement()));
        }
        return Exit.DONE;
    }
}

package io.spsync.app.cli;

import static java.util.Objects.requireNonNullElse;

import io.spsync.app.mcp.AgentServer;
import io.spsync.app.mcp.ClientSettings;
import io.spsync.app.mcp.CopyAccess;
import io.spsync.app.output.Terminal;
import io.spsync.core.SyncException;
import io.spsync.core.query.GuardedQueries;
import io.spsync.core.query.QueryLimits;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Serve the copy to an agent, read-only, over the Model Context Protocol. Needs no sign-in.",
        footer = {
            "%nExamples:",
            "  spsync mcp replication.yaml --client claude",
            "  spsync mcp replication.yaml --grants",
            "  spsync mcp replication.yaml --allow hr_employees"
        })
final class McpCommand implements Action {
    private static final QueryLimits USUAL = new QueryLimits(Duration.ofSeconds(30), 500, 100_000);

    @Mixin
    ConfigArgument config = new ConfigArgument();

    @Option(
            names = "--allow",
            paramLabel = "LIST",
            description = "Also serve this list with `permissions: true`, with all its items. Can be repeated.")
    List<String> allowed = new ArrayList<>();

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "How long a query may take. Default: 30.")
    int seconds = (int) USUAL.time().toSeconds();

    @Option(names = "--max-rows", paramLabel = "N", description = "The most rows of a result. Default: 500.")
    int rows = USUAL.rows();

    @Option(names = "--max-bytes", paramLabel = "N", description = "The most bytes of a result. Default: 100000.")
    int bytes = USUAL.bytes();

    @Option(
            names = "--client",
            paramLabel = "NAME",
            description = "Only print the settings for claude, claude-code, cursor, vscode or codex.")
    ClientSettings.@Nullable Client client;

    @Option(names = "--grants", description = "Only print the SQL that makes the restricted account for queries.")
    boolean grants;

    @Override
    public Exit run(CommandContext context) {
        QueryLimits limits = new QueryLimits(
                Duration.ofSeconds(within("--timeout", seconds, 1, 240)),
                within("--max-rows", rows, 1, 100_000),
                within("--max-bytes", bytes, 1000, 10_000_000));
        Terminal terminal = context.terminal();
        // The input is the protocol's, so nobody can answer a prompt.
        CopyAccess access =
                new CopyAccess(() -> config.read(context), context.host().unattended(), allowed);
        if (grants && client != null) {
            throw SyncException.config("--grants and --client print different things.", "Give one at a time.");
        }
        if (grants) {
            List<String> statements = access.grants();
            statements.forEach(terminal::print);
            terminal.tell(
                    statements.isEmpty()
                            ? "This kind of destination needs no restricted account."
                            : "Have an admin run this in the copy's database, with a password in place of <password>."
                                    + " Then put that account's connection string in " + CopyAccess.ACCOUNT + ".");
        } else if (client != null) {
            boolean needsAccount =
                    access.queries().filter(GuardedQueries::needsAccount).isPresent();
            ClientSettings.of(config.file(), options(), needsAccount)
                    .text(client)
                    .lines()
                    .forEach(terminal::print);
            terminal.tell(client.place());
        } else {
            serve(new AgentServer(access, limits, terminal));
        }
        return Exit.DONE;
    }

    /** Whatever a library prints would break the protocol. */
    private static void serve(AgentServer server) {
        PrintStream out = System.out;
        System.setOut(System.err);
        try {
            server.serve(requireNonNullElse(McpCommand.class.getPackage().getImplementationVersion(), "unpackaged"));
        } finally {
            System.setOut(out);
        }
    }

    private List<String> options() {
        return Stream.of(
                        allowed.stream().map(list -> "--allow=" + list),
                        unlessUsual("--timeout", seconds, USUAL.time().toSeconds()),
                        unlessUsual("--max-rows", rows, USUAL.rows()),
                        unlessUsual("--max-bytes", bytes, USUAL.bytes()))
                .flatMap(words -> words)
                .toList();
    }

    private static Stream<String> unlessUsual(String option, long value, long usual) {
        return value == usual ? Stream.empty() : Stream.of(option + "=" + value);
    }

    private static int within(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw SyncException.config(
                    option + " cannot be " + value + ".", "Give a number from " + least + " to " + most + ".");
        }
        return value;
    }
}

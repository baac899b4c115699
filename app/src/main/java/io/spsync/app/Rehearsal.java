package io.spsync.app;

import io.spsync.app.cli.Cli;
import io.spsync.app.output.Terminal;
import io.spsync.sandbox.SampleCompany;
import io.spsync.sandbox.SandboxServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The work whose classes {@link QuickStart} archives: idle runs, and the demo. The one argument is a new folder. */
final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        runIdle(folder);
        // Last, since it ends the process.
        Main.main(new String[] {"demo", "--output", folder.toString()});
    }

    /** Returns the last run's exit status. */
    static int runIdle(Path folder) throws IOException {
        SampleCompany company = new SampleCompany();
        try (SandboxServer server = SandboxServer.start(company.tenant())) {
            String yaml = """
                    auth: {method: token, token: %s}
                    graph_url: %s
                    sites: [{url: '%s'}]
                    destination: {kind: sqlite, connection: '${COPY}'}
                    """.formatted(
                    SandboxServer.TOKEN, server.graphUrl(), company.sales().url());
            String config = Files.writeString(folder.resolve("idle.yaml"), yaml).toString();
            PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
            Cli cli = new Cli(
                    new Terminal(Reader.nullReader(), nowhere, nowhere, false, false),
                    Map.of("COPY", folder.resolve("idle.db").toString()));
            cli.execute("run", config);
            cli.execute("run", config);
            return cli.execute("run", config, "--json");
        }
    }
}

package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.output.Terminal;
import io.spsync.app.output.TextReports;
import io.spsync.app.recording.Recording;
import io.spsync.app.recording.ReplayServer;
import io.spsync.app.recording.SkippedWaits;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.sandbox.SampleCompany;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Copy a built-in sample tenant into SQLite. Needs no account.",
        footer = {
            "%nExamples:",
            "  spsync demo",
            "  spsync demo --serve > sample.yaml",
            "  spsync demo --replay recording.json"
        })
final class DemoCommand implements Action {
    private static final String QUERIES = """
            -- Budget by client. The renamed client shows its new name.
            SELECT client_value, count(*) AS projects, sum(budget) AS budget
            FROM sales_projects WHERE sp_deleted_at IS NULL GROUP BY 1 ORDER BY 3 DESC;

            -- Who is on the most project teams: a multi-person column, joined to people.
            SELECT u.display_name, count(*) AS projects
            FROM sales_projects__team t JOIN sp_users u ON u.id = t.user_id GROUP BY 1 ORDER BY 2 DESC;

            -- A deleted item keeps its row.
            SELECT title, total, sp_deleted_at FROM sales_orders WHERE sp_deleted_at IS NOT NULL;

            -- A library's size by folder.
            SELECT file_folder_path, count(*) AS files, sum(file_size) AS bytes
            FROM sales_shared_documents WHERE file_name IS NOT NULL GROUP BY 1;

            -- Open risks across all project sites, which share one table. The new site is in it.
            SELECT l.site_title AS site, count(*) AS open_risks, sum(r.exposure) AS exposure
            FROM proj_risks r JOIN sp_lists l USING (sp_source_id)
            WHERE r.status = 'Open' AND r.sp_deleted_at IS NULL GROUP BY 1 ORDER BY 3 DESC;

            -- Each action with its own site's risk.
            SELECT a.title, a.due, r.title AS risk
            FROM proj_actions a JOIN proj_risks r ON r.sp_row_id = a.risk_row_id ORDER BY a.due;
            """;

    @Option(names = "--serve", description = "Afterwards keep the sample tenant running, and print a config for it.")
    boolean serve;

    @Option(names = "--output", paramLabel = "FOLDER", description = "Where to put the files. Default: ./spsync-demo")
    Path output = Path.of("spsync-demo");

    @Option(
            names = "--replay",
            paramLabel = "FILE",
            description = "Copy what `spsync record` wrote, in place of the sample tenant.")
    @Nullable
    Path replay;

    @Override
    public Exit run(CommandContext context) {
        DemoFolder folder = new DemoFolder(output);
        if (replay != null) {
            try (ReplayServer server = new ReplayServer(Recording.read(replay))) {
                return present(context, folder, server.config(), story -> replay(story, server, folder));
            }
        }
        SampleCompany company = new SampleCompany();
        try (SandboxServer server = SandboxServer.start(company.tenant())) {
            return present(context, folder, config(company, server), story -> tour(story, company, folder));
        }
    }

    private Exit present(
            CommandContext context, DemoFolder folder, String config, Function<CommandContext, Exit> copy) {
        Terminal terminal = context.terminal();
        folder.startAfresh(config);
        // When serving, the config is the result, so that it can be redirected into a file.
        Terminal story = serve
                ? new Terminal(terminal.in(), terminal.err(), terminal.err(), terminal.attended(), terminal.redraws())
                : terminal;
        Exit exit = copy.apply(new CommandContext(story, context.environment(), context.time()));
        // A recording is usually of a failure.
        if (serve && (exit == Exit.DONE || replay != null)) {
            terminal.tell("");
            config.lines().forEach(terminal::print);
            terminal.tell("");
            terminal.tell("Serving until you press Ctrl-C. In another terminal, try: spsync "
                    + (replay == null ? "verify " : "run ") + folder.config());
            awaitInterrupt();
        }
        return exit;
    }

    private static Exit replay(CommandContext context, ReplayServer server, DemoFolder folder) {
        Terminal terminal = context.terminal();
        CommandContext hurried = new CommandContext(terminal, context.environment(), new SkippedWaits(context.time()));
        Exit exit = new EngineCommand(hurried, context.config(folder.config()))
                .run(RunOptions.DEFAULT, folder.config(), report -> TextReports.run(terminal, report));
        server.unrecorded().forEach(target -> terminal.tell("warning: The recording has no reply to " + target));
        server.rewind();
        terminal.print("");
        terminal.print("The copy is in " + folder.database() + ".");
        return exit;
    }

    private static Exit tour(CommandContext context, SampleCompany company, DemoFolder folder) {
        Terminal terminal = context.terminal();
        Config config = context.config(folder.config());
        // One job, so that the second run does not repeat the first one's warnings.
        EngineCommand job = new EngineCommand(context, config);
        Consumer<RunReport> show = report -> TextReports.run(terminal, report);
        terminal.print("1. The first run copies five sites of Contoso, a simulated tenant on this computer.");
        terminal.print("");
        Exit exit = job.run(RunOptions.DEFAULT, folder.config(), show);
        if (exit != Exit.DONE) {
            return exit;
        }
        terminal.print("");
        terminal.print("2. A working day passes in SharePoint.");
        terminal.print("");
        company.applyDaysEdits().forEach(edit -> terminal.print("  " + edit));
        terminal.print("");
        terminal.print("3. The second run asks only for what changed.");
        terminal.print("");
        exit = job.run(RunOptions.DEFAULT, folder.config(), show);
        if (exit == Exit.DONE) {
            terminal.print("");
            terminal.print("4. Open " + folder.database() + " in any SQLite client, and try:");
            terminal.print("");
            QUERIES.lines().forEach(terminal::print);
        }
        return exit;
    }

    private static String config(SampleCompany company, SandboxServer server) {
        return """
                # The sample tenant, which answers while the `spsync demo --serve` that wrote this is running.
                auth:
                  method: token
                  token: %s
                graph_url: %s
                sites:
                %s%s  - match: %s/sites/proj-*
                    prefix: proj
                    time_zone: Europe/Berlin
                """.formatted(
                        SandboxServer.TOKEN,
                        server.graphUrl(),
                        site(company.sales()),
                        site(company.hr()),
                        company.tenant().rootSite().url());
    }

    private static String site(Site site) {
        return "  - url: " + site.url() + "\n    time_zone: " + site.zone() + "\n";
    }

    private static void awaitInterrupt() {
        try {
            Thread.currentThread().join();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}

package io.spsync.app.cli;

import static java.util.Objects.requireNonNullElse;

import io.spsync.app.output.JsonReports;
import io.spsync.app.output.Terminal;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the command line, runs the command, and turns its outcome into an exit status. */
public final class Cli {
    private static final List<String> COMMANDS = List.of(
            "demo",
            "app",
            "init",
            "login",
            "logout",
            "grants",
            "doctor",
            "discover",
            "run",
            "watch",
            "status",
            "verify",
            "drift",
            "reset",
            "retire",
            "adopt",
            "migrate",
            "erase",
            "record",
            "export",
            "export-schema",
            "mcp",
            "export-config",
            "config-schema",
            "completion");

    private static final String VERBOSE = "--verbose";

    private final CommandContext context;

    public Cli(Terminal terminal, Map<String, String> environment) {
        this(terminal, environment, Timekeeper.SYSTEM);
    }

    /** @param time of schedules, of Graph's waits, and of what the engine stores */
    public Cli(Terminal terminal, Map<String, String> environment, Timekeeper time) {
        this.context = new CommandContext(terminal, environment, time);
    }

    public int execute(String... arguments) {
        Terminal terminal = context.terminal();
        CommandLine root = commandLine(arguments);
        ParseResult parsed;
        try {
            parsed = root.parseArgs(arguments);
        } catch (ParameterException misuse) {
            terminal.tell("error: " + misuse.getMessage());
            UnmatchedArgumentException.printSuggestions(misuse, terminal.err());
            terminal.tell("  See `" + misuse.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
            return Exit.BAD_USAGE.status();
        }
        if (CommandLine.printHelpIfRequested(parsed)) {
            return Exit.DONE.status();
        }
        if (!parsed.hasSubcommand()) {
            root.usage(terminal.err());
            return Exit.BAD_USAGE.status();
        }
        Action action = (Action) parsed.subcommand().commandSpec().userObject();
        if (!parsed.subcommand().hasMatchedOption(VERBOSE)) {
            return run(action, context).status();
        }
        VerboseLog.start(root.getCommandSpec().version()[0]);
        try {
            // A progress bar would draw over the log's lines.
            Terminal plain = new Terminal(terminal.in(), terminal.out(), terminal.err(), terminal.attended(), false);
            return run(action, new CommandContext(plain, context.environment(), context.time()))
                    .status();
        } finally {
            VerboseLog.stop();
        }
    }

    private Exit run(Action action, CommandContext surroundings) {
        try {
            return action.run(surroundings);
        } catch (RuntimeException failure) {
            return fail(action, SyncException.of(failure));
        } catch (OutOfMemoryError full) {
            return fail(
                    action,
                    new SyncException(
                            ErrorCode.INTERNAL,
                            "SPSync ran out of memory.",
                            "Give it more, as in JAVA_OPTS=-Xmx1g, and run again.",
                            full));
        } catch (LinkageError broken) {
            return fail(
                    action,
                    new SyncException(
                            ErrorCode.INTERNAL,
                            "A library could not be loaded ("
                                    + broken.getClass().getSimpleName() + ").",
                            "Keep the lib folder beside spsync.jar, and check that programs may run from the temporary folder.",
                            broken));
        }
    }

    private Exit fail(Action action, SyncException failure) {
        if (action.printsJson()) {
            context.terminal().print(JsonReports.failure(failure));
        }
        context.terminal().tellFailure(null, failure);
        context.trace(failure);
        return Exit.of(failure);
    }

    /** Only the command that was named is built, since reading each one's annotations takes time. */
    CommandLine commandLine(String... arguments) {
        CommandSpec spec = CommandSpec.create().name("spsync").addOption(help());
        spec.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
        spec.version("spsync " + requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "(unpackaged)"));
        spec.usageMessage()
                .description("Keeps a typed, current copy of SharePoint Online lists in a database.")
                .footer("%nStart with `spsync demo`, which needs no account.");
        CommandLine root = new CommandLine(spec);
        boolean named = arguments.length > 0 && COMMANDS.contains(arguments[0]);
        for (String name : named ? List.of(arguments[0]) : COMMANDS) {
            root.addSubcommand(
                    name,
                    CommandSpec.forAnnotatedObject(action(name))
                            .addOption(verbose())
                            .addOption(help()));
        }
        return root.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(context.terminal().out())
                .setErr(context.terminal().err());
    }

    private static OptionSpec verbose() {
        return OptionSpec.builder("-v", VERBOSE)
                .description("Log each request, statement and decision to stderr, without values or secrets.")
                .build();
    }

    private static OptionSpec help() {
        return OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build();
    }

    private static Action action(String name) {
        return switch (name) {
            case "demo" -> new DemoCommand();
            case "app" -> new AppCommand();
            case "export" -> new ExportCommand();
            case "export-config" -> new ExportConfigCommand();
            case "login" -> new LoginCommand();
            case "logout" -> new LogoutCommand();
            case "init" -> new InitCommand();
            case "doctor" -> new DoctorCommand();
            case "config-schema" -> new ConfigSchemaCommand();
            case "completion" -> new CompletionCommand();
            case "grants" -> new GrantsCommand();
            case "discover" -> new DiscoverCommand();
            case "run" -> new RunCommand();
            case "watch" -> new WatchCommand();
            case "status" -> new StatusCommand();
            case "verify" -> new VerifyCommand();
            case "record" -> new RecordCommand();
            case "drift" -> new DriftCommand();
            case "reset" -> new ResetCommand();
            case "adopt" -> new AdoptCommand();
            case "migrate" -> new MigrateCommand();
            case "retire" -> new RetireCommand();
            case "erase" -> new EraseCommand();
            case "export-schema" -> new ExportSchemaCommand();
            case "mcp" -> new McpCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }
}

package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.config.DestinationChoice;
import io.spsync.app.dbt.DbtExport;
import io.spsync.app.output.SchemaMarkdown;
import io.spsync.app.powerbi.PowerBiExport;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.QueryNames;
import io.spsync.engine.EmptyDestination;
import io.spsync.engine.SchemaReport;
import io.spsync.engine.StoredCopy;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description =
                "Describe the tables in Markdown, as a Power BI project or as dbt sources. Changes nothing in the destination.",
        footer = {
            "%nExamples:",
            "  spsync export-schema replication.yaml",
            "  spsync export-schema replication.yaml --destination postgres --output tables.md",
            "  spsync export-schema replication.yaml --format powerbi --output report",
            "  spsync export-schema replication.yaml --format dbt --output models/sources.yml"
        })
final class ExportSchemaCommand implements Action {
    private static final String AS_NEW = " They are those that a first run would give.";

    private static final String FROM_CATALOG = "The names and descriptions are the stored ones, as of the last run.";
    private static final Set<ErrorCode> AWAY = Set.of(
            ErrorCode.SIGN_IN,
            ErrorCode.ACCESS_DENIED,
            ErrorCode.NOT_FOUND,
            ErrorCode.SOURCE_UNAVAILABLE,
            ErrorCode.SOURCE_REPLY);

    @Mixin
    ConfigArgument config = new ConfigArgument();

    @Option(names = "--destination", paramLabel = "KIND", description = "Use this kind's types. Default: the config's.")
    @Nullable
    String kind;

    @Option(names = "--format", paramLabel = "FORMAT", description = "markdown (the default), powerbi or dbt.")
    String format = "markdown";

    @Option(
            names = "--output",
            paramLabel = "PATH",
            description = "Where to write. Default: schema.md, the folder powerbi, or sources.yml.")
    @Nullable
    Path output;

    @Option(names = "--offline", description = "Describe the copy as of its last run, without asking SharePoint.")
    boolean offline;

    /** Where the names come from, and the sentence that says so. */
    private record Names(Destination destination, String origin) {}

    private record Described(SchemaReport schema, boolean fromCatalog) {}

    @Override
    public Exit run(CommandContext context) {
        return switch (format.toLowerCase(Locale.ROOT)) {
            case "markdown" -> markdown(context, outputOr("schema.md"));
            case "powerbi" -> {
                PowerBiExport export = PowerBiExport.write(context.host(), ofStoredCopy(context), outputOr("powerbi"));
                yield done(
                        context,
                        export.warnings(),
                        "Wrote " + export.project() + ". Open it in Power BI Desktop, and refresh.");
            }
            case "dbt" -> {
                Path file = outputOr("sources.yml");
                yield done(
                        context,
                        DbtExport.write(context.host(), ofStoredCopy(context), file)
                                .warnings(),
                        "Wrote " + file + ".");
            }
            default ->
                throw SyncException.config("--format cannot be '" + format + "'.", "Choose markdown, powerbi or dbt.");
        };
    }

    private Path outputOr(String usual) {
        return output == null ? Path.of(usual) : output;
    }

    private Config ofStoredCopy(CommandContext context) {
        Config read = config.read(context);
        if (kind != null && !kind.equalsIgnoreCase(read.destinationKind().get().kind())) {
            throw SyncException.config(
                    "--format " + format
                            + " describes the copy that the config has made, so it takes no other --destination.",
                    "Leave --destination out, or name that kind in the config and run it first.");
        }
        return read;
    }

    private static Exit done(CommandContext context, List<String> warnings, String result) {
        warnings.forEach(warning -> context.terminal().tell("warning: " + warning));
        context.terminal().print(result);
        return Exit.DONE;
    }

    private Exit markdown(CommandContext context, Path file) {
        Config read = config.read(context);
        DestinationFactory factory = kind == null ? read.destinationKind().get() : installed(kind);
        Names names = names(context, read, factory);
        try (Destination destination = names.destination()) {
            QueryNames queryNames = destination.queryNames().orElseGet(() -> configuredNames(read, factory));
            EngineCommand job = new EngineCommand(context, read);
            StoredCopy copy = new StoredCopy(read.replication().name(), destination, context.time());
            Described described = offline ? stored(copy) : liveOrStored(context, job, destination, copy);
            SchemaReport schema = described.schema();
            String origin = described.fromCatalog() ? FROM_CATALOG : names.origin();
            return job.conclude(schema, () -> {
                if (schema.lists().isEmpty() || describesAny(schema)) {
                    OutputFile.write(file, SchemaMarkdown.of(schema, factory, queryNames, origin));
                    context.terminal().print("Wrote " + file + ". " + origin);
                }
            });
        }
    }

    private static Described stored(StoredCopy copy) {
        SchemaReport schema = copy.schema();
        if (!describesAny(schema)) {
            throw new SyncException(
                    ErrorCode.NOT_FOUND,
                    "No catalog of this replication could be read from the destination.",
                    "Run it once first, and leave out --destination. Without --offline, no run is needed.");
        }
        return new Described(schema, true);
    }

    /** Turns to the catalog when SharePoint gives nothing at all. A mistake in the config is reported as it is. */
    private static Described liveOrStored(
            CommandContext context, EngineCommand job, Destination destination, StoredCopy copy) {
        SchemaReport live;
        try {
            live = job.describe(destination);
        } catch (SyncException failure) {
            return inPlaceOf(context, copy, failure).orElseThrow(() -> failure);
        }
        return live.lists().stream()
                .flatMap(list -> Stream.ofNullable(list.failure()))
                .findFirst()
                .filter(failure -> !describesAny(live))
                .flatMap(failure -> inPlaceOf(context, copy, failure))
                .orElse(new Described(live, false));
    }

    private static Optional<Described> inPlaceOf(CommandContext context, StoredCopy copy, SyncException failure) {
        if (!AWAY.contains(failure.code())) {
            return Optional.empty();
        }
        SchemaReport schema = copy.schema();
        if (!describesAny(schema)) {
            return Optional.empty();
        }
        context.terminal().tell("warning: " + failure.problem() + " The copy's catalog is described instead.");
        return Optional.of(new Described(schema, true));
    }

    private static boolean describesAny(SchemaReport schema) {
        return schema.lists().stream().anyMatch(list -> list.failure() == null);
    }

    private static Names names(CommandContext context, Config config, DestinationFactory factory) {
        Destination empty = new EmptyDestination(factory.capabilities());
        if (!factory.kind().equals(config.destinationKind().get().kind())) {
            return new Names(
                    empty,
                    "The names are not the stored ones, as the config has another kind of destination." + AS_NEW);
        }
        Destination stored = empty;
        try {
            stored = context.host().open(config).openToRead();
            return new Names(
                    stored,
                    new StoredCopy(config.replication().name(), stored, Timekeeper.SYSTEM).exists()
                            ? "The names are the stored ones."
                            : "No names are stored yet." + AS_NEW);
        } catch (SyncException unreachable) {
            stored.close();
            context.terminal().tell("warning: " + unreachable.problem());
            return new Names(
                    empty,
                    "The destination could not be reached, so the names may lack a stored `_v2` or `_2`." + AS_NEW);
        }
    }

    private static QueryNames configuredNames(Config config, DestinationFactory factory) {
        QueryNames ofTheKind = factory.queryNames(new DestinationSettings(Map.of(), Path.of(""), true));
        if (!factory.kind().equals(config.destinationKind().get().kind())) {
            return ofTheKind;
        }
        try {
            DestinationChoice choice = config.destination().get();
            return factory.queryNames(new DestinationSettings(choice.options(), choice.folder(), true));
        } catch (SyncException alreadyWarnedOf) {
            return ofTheKind;
        }
    }

    static DestinationFactory installed(String kind) {
        List<DestinationFactory> installed = DestinationFactory.installed();
        return installed.stream()
                .filter(factory -> factory.kind().equalsIgnoreCase(kind))
                .findFirst()
                .orElseThrow(() -> SyncException.config(
                        "--destination cannot be '" + kind + "'.",
                        "Choose a kind from: "
                                + installed.stream()
                                        .map(DestinationFactory::kind)
                                        .sorted()
                                        .collect(Collectors.joining(", "))
                                + "."));
    }
}

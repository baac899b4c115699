package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.output.Formats;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.app.spreadsheet.Separator;
import io.spsync.app.spreadsheet.Spreadsheet;
import io.spsync.core.SyncException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Write the copy's live rows to an Excel or CSV file. Needs no sign-in.",
        footer = {
            "%nExamples:",
            "  spsync export replication.yaml --output lists.xlsx",
            "  spsync export replication.yaml --list Projects --output projects.csv"
        })
final class ExportCommand implements Action {
    @Mixin
    ConfigArgument config = new ConfigArgument();

    @Option(
            names = "--list",
            paramLabel = "NAME",
            description = "A list's name, title or table. Default: a sheet for each list.")
    @Nullable
    String list;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "The file to write or replace, ending in .xlsx or .csv. Default: export.xlsx.")
    Path output = Path.of("export.xlsx");

    @Option(
            names = "--separator",
            paramLabel = "NAME",
            description =
                    "For CSV: comma, or semicolon with decimal commas. Default: what Excel expects on this computer.")
    @Nullable
    String separator;

    @Override
    public Exit run(CommandContext context) {
        String name = output.toString().toLowerCase(Locale.ROOT);
        if (!name.endsWith(".xlsx") && !name.endsWith(".csv")) {
            throw SyncException.config(
                    "The name " + output + " does not tell which kind of file to write.",
                    "Give --output a name that ends in .xlsx or .csv.");
        }
        Separator fields = separator();
        Config read = config.read(context);
        try (OpenCopy copy = context.host().open(read).readCopy()) {
            Spreadsheet sheets = new Spreadsheet(copy.destination(), copy.model(), list);
            Spreadsheet.Written written = OutputFile.replace(
                    output, out -> name.endsWith(".csv") ? sheets.writeCsv(out, fields) : sheets.writeWorkbook(out));
            written.warnings().forEach(warning -> context.terminal().tell("warning: " + warning));
            context.terminal()
                    .print("Wrote " + Formats.count(written.rows(), "row") + " of "
                            + Formats.count(written.lists(), "list") + " to " + output + ".");
            return Exit.DONE;
        }
    }

    private Separator separator() {
        if (separator == null) {
            return Separator.of(Locale.getDefault(Locale.Category.FORMAT));
        }
        return switch (separator.toLowerCase(Locale.ROOT)) {
            case "comma", "," -> Separator.COMMA;
            case "semicolon", ";" -> Separator.SEMICOLON;
            default ->
                throw SyncException.config("--separator cannot be '" + separator + "'.", "Give comma or semicolon.");
        };
    }
}

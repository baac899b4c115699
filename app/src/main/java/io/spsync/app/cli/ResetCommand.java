package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.output.Terminal;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.core.Remedies;
import io.spsync.core.SyncException;
import io.spsync.engine.StoredCopy;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Drop a list's tables and state, and free its names. Needs no sign-in.",
        footer = {
            "%nExamples:",
            "    spsync reset replication.yaml --list Projects",
            "  spsync reset replication.yaml --list Risks --site https://contoso.sharepoint.com/sites/proj-a"
        })
final class ResetCommand implements Action {
    @Mixin
    ConfigArgument config = new ConfigArgument();

    @Option(
            names = "--list",
            required = true,
            paramLabel = "NAME",
            description = "The list, by name, title, id or table.")
    String list = "";

    @Option(
            names = "--site",
            paramLabel = "URL",
            description = "The site whose rows to remove from a combined table, by address or id.")
    @Nullable
    String site;

    @Option(names = "--all-sites", description = "Drop a combined table with the rows of all its sites.")
    boolean allSites;

    @Mixin
    YesOption yes = new YesOption();

    @Override
    public Exit run(CommandContext context) {
        Terminal terminal = context.terminal();
        Config read = config.read(context);

        if (allSites && site != null) {
            throw SyncException.config("--site and --all-sites contradict each other.", "Pass one of the two.");
        }
        String sites = allSites ? StoredCopy.ALL_SITES : site;
        String tables;
        try (OpenCopy copy = context.host().open(read).readCopy()) {
            List<String> dropped = copy.stored().tablesOf(list, sites);
            tables = (dropped.isEmpty()
                            ? "the rows of '" + list + "' that came from " + site
                            : String.join(", ", dropped))
                    + " from " + copy.destination().location();
        }
        if (!yes.given) {
            terminal.tell("This drops " + tables + ".");
            terminal.tell(Remedies.RESET_LOSES);
        }
        if (!yes.confirms(terminal, "dropped")) {
            return Exit.FAILED;
        }
        try (OpenCopy copy = context.host().open(read).writeCopy()) {
            copy.stored().reset(list, sites);
            if (copy.stored().hasRemnantsOfReset()) {
                terminal.tell(
                        "warning: The dropped values may still be in the destination's files, as when another program is"
                                + " reading them. The next run tries again to clear them.");
            }
        }
        terminal.print("Dropped " + tables + ". The next run copies the list afresh, if the config still covers it.");
        return Exit.DONE;
    }
}

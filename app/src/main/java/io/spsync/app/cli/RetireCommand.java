package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.output.Alike;
import io.spsync.app.output.Formats;
import io.spsync.app.output.Terminal;
import io.spsync.core.destination.Destination;
import io.spsync.engine.ListName;
import io.spsync.engine.Replication;
import io.spsync.engine.StoredCopy;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Mark a site's rows deleted, and stop copying it. Needs no sign-in.",
        footer = {"%nExamples:", "  spsync retire replication.yaml --site contoso.sharepoint.com/sites/proj-a"})
final class RetireCommand implements Action {
    @Mixin
    ConfigArgument config = new ConfigArgument();

    @Option(names = "--site", required = true, paramLabel = "URL", description = "The site, with its subsites.")
    String site = "";

    @Option(names = "--undo", description = "Have the next run copy a retired site again.")
    boolean undo;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask first.")
    boolean yes;

    @Override
    public Exit run(CommandContext context) {
        Terminal terminal = context.terminal();
        Config read = config.read(context);
        Replication replication = read.replication();
        List<ListName> lists;
        boolean removes;
        // Closed before the question, so that nothing is held while a person thinks.
        try (Destination destination = context.host().open(read).openToRead()) {
            StoredCopy copy = new StoredCopy(replication.name(), destination, context.time());
            lists = copy.listsOf(site);
            removes = copy.retiresForGood(replication.deletes());
        }
        if (!undo && !yes && !confirmed(terminal, lists, removes)) {
            terminal.tell("Nothing was changed. Answer yes, or pass --yes.");
            return Exit.FAILED;
        }
        try (Destination destination = context.host().open(read).openToWrite()) {
            StoredCopy copy = new StoredCopy(replication.name(), destination, context.time());
            if (undo) {
                copy.reinstate(site);
                terminal.print("The next run copies the site again, if the config still names it.");
            } else {
                String rows = Formats.count(copy.retire(site, replication.deletes()), "row");
                terminal.print((removes ? "Removed " + rows : "Marked " + rows + " deleted")
                        + ". Runs now leave the site alone, until you repeat this command with --undo.");
            }
        }
        return Exit.DONE;
    }

    private static boolean confirmed(Terminal terminal, List<ListName> lists, boolean removes) {
        List<String> sites = lists.stream().map(ListName::siteUrl).distinct().toList();
        List<String> tables = lists.stream()
                .map(list -> String.valueOf(list.table()))
                .distinct()
                .toList();
        terminal.tell(
                lists.isEmpty()
                        ? "The site has no rows in the copy. This keeps runs from copying it."
                        : "This " + (removes ? "removes for good" : "marks as deleted") + " the rows of "
                                + Alike.some(sites) + " in " + Alike.some(tables) + ".");
        return terminal.ask("Go ahead? [y/N]").matches("(?i)y|yes");
    }
}

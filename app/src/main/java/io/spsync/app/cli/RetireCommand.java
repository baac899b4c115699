package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.output.Alike;
import io.spsync.app.output.Formats;
import io.spsync.app.output.Terminal;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.engine.ListName;
import io.spsync.engine.Replication;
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

    @Mixin
    YesOption yes = new YesOption();

    @Override
    public Exit run(CommandContext context) {
        Terminal terminal = context.terminal();
        Config read = config.read(context);
        Replication replication = read.replication();
        List<ListName> lists;
        boolean removes;
        try (OpenCopy copy = context.host().open(read).readCopy()) {
            lists = copy.stored().listsOf(site);
            removes = copy.stored().retiresForGood(replication.deletes());
        }
        if (!undo && !yes.given && !confirmed(terminal, lists, removes)) {
            return Exit.FAILED;
        }
        try (OpenCopy copy = context.host().open(read).writeCopy()) {
            if (undo) {
                copy.stored().reinstate(site);
                terminal.print("The next run copies the site again, if the config still names it.");
            } else {
                String rows = Formats.count(copy.stored().retire(site, replication.deletes()), "row");
                terminal.print((removes ? "Removed " + rows : "Marked " + rows + " deleted")
                        + ". Runs now leave the site alone, until you repeat this command with --undo.");
            }
        }
        return Exit.DONE;
    }

    private boolean confirmed(Terminal terminal, List<ListName> lists, boolean removes) {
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
        return yes.confirms(terminal, "changed");
    }
}

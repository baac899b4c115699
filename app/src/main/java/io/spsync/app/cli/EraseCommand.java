package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.output.Formats;
import io.spsync.app.output.Terminal;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.core.source.Person;
import io.spsync.engine.ErasurePlan;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Erase a person's name, login and email from the copy, for good. Needs no sign-in.",
        footer = {"%nExamples:", "  spsync erase replication.yaml --person ana@contoso.com"})
final class EraseCommand implements Action {
    private static final String FREE_TEXT =
            "Free text is not searched: a name in a title, a note, a choice, a file's name or any other value stays.";

    @Mixin
    ConfigArgument config = new ConfigArgument();

    @Option(names = "--person", required = true, paramLabel = "LOGIN_OR_EMAIL", description = "Whom to erase.")
    String person = "";

    @Mixin
    YesOption yes = new YesOption();

    @Override
    public Exit run(CommandContext context) {
        Terminal terminal = context.terminal();
        Config read = config.read(context);
        ErasurePlan plan;
        try (OpenCopy copy = context.host().open(read).readCopy()) {
            plan = copy.stored().withMaskKey(read.maskKey()).planErasure(person);
            show(terminal, plan, copy.destination().location());
        }
        if (!plan.accounts().isEmpty() && !yes.confirms(terminal, "erased")) {
            return Exit.FAILED;
        }
        try (OpenCopy copy = context.host().open(read).writeCopy()) {
            copy.stored().withMaskKey(read.maskKey()).erase(person);
        }
        terminal.print((plan.accounts().isEmpty() ? "The person was erased earlier." : "Erased the person.")
                + " No later run copies them again. Backups keep what they had.");
        terminal.print(FREE_TEXT);
        return Exit.DONE;
    }

    private static void show(Terminal terminal, ErasurePlan plan, String location) {
        if (plan.accounts().isEmpty()) {
            return;
        }
        terminal.tell("This erases for good, from every replication in " + location + ":");
        for (Person account : plan.accounts()) {
            terminal.tell("  "
                    + Stream.of(account.login(), account.displayName(), account.email())
                            .filter(part -> part != null && !part.isEmpty())
                            .distinct()
                            .collect(Collectors.joining(", ")));
        }
        terminal.tell(
                "Their rows stay, and point at an anonymous person. Their grants are removed from the permissions.");
        plan.rows().forEach((table, rows) -> terminal.tell("  " + table + ": " + Formats.count(rows, "row")));
        plan.personalSites().forEach(url -> terminal.tell("The address of " + url + " spells their login, and stays."));
        terminal.tell(FREE_TEXT);
    }
}

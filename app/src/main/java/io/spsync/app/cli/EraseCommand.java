package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.output.Formats;
import io.spsync.app.output.Terminal;
import io.spsync.core.destination.Destination;
import io.spsync.core.source.Person;
import io.spsync.engine.ErasurePlan;
import io.spsync.engine.StoredCopy;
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

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask first.")
    boolean yes;

    @Override
    public Exit run(CommandContext context) {
        Terminal terminal = context.terminal();
        Config read = config.read(context);
        ErasurePlan plan;
        // Closed before the question, so that nothing is held while a person thinks.
        try (Destination destination = context.host().open(read).openToRead()) {
            plan = copy(context, read, destination).planErasure(person);
            show(terminal, plan, destination.location());
        }
        if (!yes
                && !plan.accounts().isEmpty()
                && !terminal.ask("Go ahead? [y/N]").matches("(?i)y|yes")) {
            terminal.tell("Nothing was erased. Answer yes, or pass --yes.");
            return Exit.FAILED;
        }
        try (Destination destination = context.host().open(read).openToWrite()) {
            copy(context, read, destination).erase(person);
        }
        terminal.print((plan.accounts().isEmpty() ? "The person was erased earlier." : "Erased the person.")
                + " No later run copies them again. Backups keep what they had.");
        terminal.print(FREE_TEXT);
        return Exit.DONE;
    }

    private static StoredCopy copy(CommandContext context, Config read, Destination destination) {
        return new StoredCopy(read.replication().name(), destination, context.time()).withMaskKey(read.maskKey());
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

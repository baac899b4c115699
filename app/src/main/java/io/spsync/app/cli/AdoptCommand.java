package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.output.Alike;
import io.spsync.app.output.Formats;
import io.spsync.app.output.TableProgressLines;
import io.spsync.app.output.Terminal;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.engine.AdoptOptions;
import io.spsync.engine.AdoptionPlan;
import io.spsync.engine.Listener;
import io.spsync.engine.NameAdoption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Take a copy over after the replication was renamed, or a list was made again or moved.",
        footer = {
            "%nExamples:",
            "  spsync adopt replication.yaml",
            "  spsync adopt replication.yaml --from old-name",
            "  spsync adopt replication.yaml --list Projects --with Projects2026 --force"
        })
final class AdoptCommand implements Action {
    private static final int STEPS_SHOWN = 50;

    @Mixin
    ConfigArgument config = new ConfigArgument();

    @Option(names = "--from", paramLabel = "NAME", description = "The replication's former name.")
    @Nullable
    String from;

    @Option(
            names = "--list",
            paramLabel = "NAME",
            description = "Only this copied list, by internal name, title, id or table.")
    @Nullable
    String list;

    @Option(names = "--site", paramLabel = "URL", description = "Only the lists that were copied from this site.")
    @Nullable
    String site;

    @Option(
            names = "--with",
            paramLabel = "NAME",
            description = "The new list's name, title, id or address, or its site's address.")
    @Nullable
    String successor;

    @Option(
            names = "--force",
            description = "Go ahead although the old list still exists, or something would be lost or exposed.")
    boolean force;

    @Mixin
    YesOption yes = new YesOption();

    @Override
    public Exit run(CommandContext context) {
        boolean namesLists = list != null || site != null || successor != null;
        if (from != null && namesLists) {
            throw SyncException.config(
                    "--from takes over a whole replication, so it cannot go with --list, --site or --with.",
                    "Adopt the name first, and then the lists.");
        }
        Config read = config.read(context);
        Optional<NameAdoption> renamed;
        try (OpenCopy copy = context.host().open(read).readCopy()) {
            renamed = namesLists
                    ? Optional.empty()
                    : copy.stored().planNameAdoption(from, read.replication().origin());
        }
        return renamed.isPresent() ? adoptName(context, read, renamed.get()) : adoptLists(context, read);
    }

    private Exit adoptName(CommandContext context, Config read, NameAdoption plan) {
        Terminal terminal = context.terminal();
        String name = read.replication().name();
        terminal.tell("This gives '" + name + "' all that was copied as '" + plan.formerName() + "'"
                + (plan.tables().isEmpty() ? "" : ": " + Alike.some(plan.tables()))
                + ". No list's rows change, and runs under the old name can no longer write them.");
        if (!yes.confirms(terminal, "changed")) {
            return Exit.FAILED;
        }
        try (OpenCopy copy = context.host().open(read).writeCopy()) {
            copy.stored().adoptName(plan.formerName());
        }
        terminal.print("The copy now belongs to '" + name + "'. The next run asks only for changes.");
        return Exit.DONE;
    }

    private Exit adoptLists(CommandContext context, Config read) {
        Terminal terminal = context.terminal();
        try (OpenReplication open = context.host().open(read)) {
            AdoptionPlan plan;
            open.source();
            try (Destination destination = open.openToRead()) {
                plan = open.engine(destination, Listener.NONE)
                        .planAdoption(new AdoptOptions(list, site, successor, force));
            }
            if (plan.steps().isEmpty()) {
                terminal.print("There is nothing to adopt: no new list stands in the place of a copied one. To pair two"
                        + " yourself, use --list and --with. To take over another replication, use --from.");
                return Exit.DONE;
            }
            show(terminal, plan);
            if (!yes.confirms(terminal, "changed")) {
                return Exit.FAILED;
            }
            try (Destination destination = open.openToWrite()) {
                open.engine(destination, Listener.NONE).adopt(plan, new TableProgressLines(terminal, context.time()));
            }
            terminal.print(
                    "Adopted " + Formats.count(plan.steps().size(), "list") + ". The next run copies the new items.");
        }
        return Exit.DONE;
    }

    private static void show(Terminal terminal, AdoptionPlan plan) {
        if (plan.resumes()) {
            terminal.tell("This finishes an adoption that was stopped.");
        }
        for (AdoptionPlan.Step step : plan.steps().stream().limit(STEPS_SHOWN).toList()) {
            terminal.tell(step.from().table() + " goes from list '"
                    + step.from().title() + "' on " + step.from().siteUrl() + " to the new list '"
                    + step.to().title() + "' on " + step.to().siteUrl() + ".");
            terminal.tell(
                    step.removesRows()
                            ? "  The old rows are removed for good, as this copy keeps no deleted rows."
                            : "  The old rows are marked deleted, and " + Formats.number(step.idOffset())
                                    + " is added to their ids and to the lookups that point at them.");
        }
        if (plan.steps().size() > STEPS_SHOWN) {
            terminal.tell("The same goes for " + Formats.count(plan.steps().size() - STEPS_SHOWN, "more list") + ".");
        }
        plan.steps().forEach(step -> step.warnings().forEach(warning -> terminal.tell("warning: " + warning)));
    }
}

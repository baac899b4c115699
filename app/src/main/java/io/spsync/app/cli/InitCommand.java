package io.spsync.app.cli;

import io.spsync.app.config.ConfigSchema;
import io.spsync.app.config.EntraIds;
import io.spsync.app.config.Identity;
import io.spsync.app.init.Starter;
import io.spsync.app.output.Terminal;
import io.spsync.core.Cloud;
import io.spsync.core.SyncException;
import io.spsync.core.destination.DestinationFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write a first config from a site's or list's URL.",
        footer = {
            "%nWith no URL, on a terminal, it asks. Put a URL in quotes.",
            "%nExamples:",
            "  spsync init",
            "  spsync init \"https://contoso.sharepoint.com/sites/sales\" --list Projects",
            "  spsync init \"https://contoso.sharepoint.com/sites/proj-*\" --list Risks",
            "  spsync init contoso.sharepoint.com --method certificate --destination postgres"
        })
final class InitCommand implements Action {
    private static final int TRIES = 3;

    @Parameters(
            arity = "0..*",
            paramLabel = "URL",
            description =
                    "A site or list, as your browser shows it. Several sites, or a pattern with *, share their tables.")
    List<String> urls = new ArrayList<>();

    @Mixin
    InitSites sites = new InitSites();

    @Option(names = "--list", paramLabel = "NAME", description = "Only this list. Repeatable.")
    List<String> lists = new ArrayList<>();

    @Option(names = "--time-zone", paramLabel = "ZONE", description = "The site's, such as Europe/Berlin.")
    @Nullable
    String timeZone;

    @Option(names = "--method", paramLabel = "METHOD", description = "How to sign in. Default: browser.")
    @Nullable
    String method;

    @Option(names = "--tenant-id", paramLabel = "ID", description = "Default: the domain that the URL suggests.")
    @Nullable
    String tenantId;

    @Option(names = "--client-id", paramLabel = "ID", description = "The app registration's, if there is one yet.")
    @Nullable
    String clientId;

    @Option(names = "--destination", paramLabel = "KIND", description = "Default: sqlite.")
    @Nullable
    String kind;

    @Option(names = "--output", paramLabel = "FILE", description = "Where to write. Default: replication.yaml.")
    Path output = Path.of("replication.yaml");

    @Override
    public Exit run(CommandContext context) {
        if (Files.exists(output)) {
            throw SyncException.config(output + " exists already.", "Edit it, or choose another file with --output.");
        }
        Terminal terminal = context.terminal();
        if (urls.isEmpty() && !terminal.attended()) {
            throw SyncException.config(
                    "There is no URL, and no terminal to ask on.", "Give it, as in `spsync init \"URL\"`.");
        }
        Starter starter = starter(terminal);
        OutputFile.write(output, starter.yaml());
        OutputFile.write(output.resolveSibling(ConfigSchema.FILE), ConfigSchema.json());
        String file = output.toString().contains(" ") ? "\"" + output + "\"" : output.toString();
        terminal.print("Wrote " + output + ", and " + ConfigSchema.FILE + " for your editor. Next:");
        terminal.print("  spsync grants " + file + " --output grants.md   (the request for your admin)");
        if (starter.method() == Identity.Method.BROWSER || starter.method() == Identity.Method.DEVICE_CODE) {
            terminal.print("  spsync login " + file);
        }
        terminal.print("  spsync doctor " + file + "   (says what is still missing)");
        terminal.print("  spsync run " + file);
        return Exit.DONE;
    }

    private Starter starter(Terminal terminal) {
        List<String> addresses = urls.isEmpty()
                ? List.of(answer(terminal, null, "The site's or list's URL", "", InitSites::address))
                : urls.stream().map(String::strip).map(InitSites::address).toList();
        String host = InitSites.host(addresses.get(0));
        String suggested = Starter.tenantOf(host, Cloud.ofSharePointHost(host).orElseThrow());
        Identity.Method how = answer(
                terminal,
                method,
                "Sign in by (browser as yourself, certificate unattended)",
                "browser",
                InitCommand::method);
        String tenant = answer(terminal, tenantId, "Tenant", suggested, InitCommand::tenant);
        String client =
                answer(terminal, clientId, "The app's client id (none yet: press Enter)", "", InitCommand::client);
        DestinationFactory destination =
                answer(terminal, kind, "Destination", "sqlite", ExportSchemaCommand::installed);
        return new Starter(
                sites.with(addresses),
                lists(),
                timeZone == null ? null : zone(timeZone),
                how,
                tenant,
                client.isEmpty() ? null : client,
                destination);
    }

    /** From the flag; else asked, when no URL was given; else the usual answer. */
    private <T> T answer(
            Terminal terminal, @Nullable String flag, String question, String usual, Function<String, T> parse) {
        if (flag != null || !urls.isEmpty()) {
            return parse.apply(Objects.requireNonNullElse(flag, usual).strip());
        }
        for (int tries = 1; ; tries++) {
            String typed = terminal.ask(question + (usual.isEmpty() ? "" : " [" + usual + "]") + ":");
            try {
                return parse.apply(typed.isEmpty() ? usual : typed);
            } catch (SyncException wrong) {
                if (tries == TRIES) {
                    throw wrong;
                }
                terminal.tellFailure(null, wrong);
            }
        }
    }

    private List<String> lists() {
        Map<String, String> distinct = new LinkedHashMap<>();
        for (String list : lists) {
            if (list.isBlank()) {
                throw SyncException.config("--list is empty.", "Give a list's name, or leave the option out.");
            }
            distinct.putIfAbsent(list.strip().toLowerCase(Locale.ROOT), list.strip());
        }
        return List.copyOf(distinct.values());
    }

    private static Identity.Method method(String word) {
        List<String> names = Stream.of(Identity.Method.values())
                .map(method -> method.name().toLowerCase(Locale.ROOT))
                .toList();
        if (!names.contains(word.toLowerCase(Locale.ROOT))) {
            throw SyncException.config(
                    "That is not a way to sign in.", "Choose from: " + String.join(", ", names) + ".");
        }
        return Identity.Method.valueOf(word.toUpperCase(Locale.ROOT));
    }

    private static String tenant(String text) {
        if (!EntraIds.isTenant(text)) {
            throw SyncException.config("That is not a tenant's id or domain.", EntraIds.TENANT_REMEDY);
        }
        return text;
    }

    private static String client(String text) {
        if (!text.isEmpty() && !EntraIds.isClient(text)) {
            throw SyncException.config("That is not an app's id.", EntraIds.CLIENT_REMEDY);
        }
        return text;
    }

    private static String zone(String name) {
        return ZoneId.getAvailableZoneIds().stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> SyncException.config(
                        "The time zone is not known.", "Give the IANA name, such as Europe/Berlin."));
    }
}

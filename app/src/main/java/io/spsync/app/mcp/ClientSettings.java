package io.spsync.app.mcp;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.spsync.app.config.ConfigTree;
import java.io.File;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lines that make a client start the server. They name the variables that it needs, and hold no secret.
 *
 * @param launcher the program's whole path
 * @param arguments those after {@code mcp}, with the config's whole path first
 */
public record ClientSettings(String launcher, List<String> arguments, List<String> variables) {
    private static final List<String> ONLY_FOR_RUNS = List.of("auth", "notify", "mask_key");
    private static final String SERVER = "spsync";

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    private record Server(@Nullable String type, String command, List<String> args, Map<String, String> env) {}

    public enum Client {
        CLAUDE("Add it to Claude Desktop's claude_desktop_config.json (Settings, Developer, Edit Config)."),
        CLAUDE_CODE("Add it to .mcp.json."),
        CURSOR("Add it to .cursor/mcp.json."),
        VSCODE("Add it to .vscode/mcp.json."),
        CODEX("Add it to ~/.codex/config.toml.");

        private final String place;

        Client(String place) {
            this.place = place;
        }

        /** As the command line spells it. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        /** A sentence on where the lines go. */
        public String place() {
            return place;
        }
    }

    /** For this installation. */
    public static ClientSettings of(Path config, List<String> options, boolean needsAccount) {
        return new ClientSettings(
                launcherOfThisProcess(),
                Stream.concat(Stream.of(config.toAbsolutePath().normalize().toString()), options.stream())
                        .toList(),
                Stream.concat(
                                ConfigTree.variables(ConfigTree.read(config).remove(ONLY_FOR_RUNS)).stream(),
                                needsAccount ? Stream.of(CopyAccess.ACCOUNT) : Stream.empty())
                        .toList());
    }

    public String text(Client client) {
        // Windows starts a .cmd file only through cmd, and without `call` that would drop the quotes around a path.
        List<String> words = new ArrayList<>(
                launcher.endsWith(".cmd")
                        ? List.of("cmd", "/d", "/c", "call", launcher, "mcp")
                        : List.of(launcher, "mcp"));
        words.addAll(arguments);
        String command = words.remove(0);
        if (client == Client.CODEX) {
            return "[mcp_servers." + SERVER + "]\ncommand = " + json(command) + "\nargs = " + json(words)
                    + (variables.isEmpty() ? "" : "\nenv_vars = " + json(variables));
        }
        Map<String, String> environment = new LinkedHashMap<>();
        variables.forEach(name -> environment.put(name, reference(client, name)));
        Server server = new Server(client == Client.VSCODE ? "stdio" : null, command, words, environment);
        return json(Map.of(client == Client.VSCODE ? "servers" : "mcpServers", Map.of(SERVER, server)));
    }

    /** Only Claude Desktop reads no variables. The others' files are often committed, so they must hold no value. */
    private static String reference(Client client, String variable) {
        return switch (client) {
            case CLAUDE -> "<value>";
            case CLAUDE_CODE -> "${" + variable + "}";
            case CURSOR, VSCODE, CODEX -> "${env:" + variable + "}";
        };
    }

    private static String json(Object value) {
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withArrayValueSpacing(Separators.Spacing.AFTER))
                .withArrayIndenter(DefaultPrettyPrinter.NopIndenter.instance)
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        try {
            return new ObjectMapper().writer(layout).writeValueAsString(value);
        } catch (JsonProcessingException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static String launcherOfThisProcess() {
        String desktop = System.getProperty("jpackage.app-path");
        if (desktop != null) {
            return desktop;
        }
        String name = File.separatorChar == '\\' ? "spsync.cmd" : "spsync";
        try {
            Path jar = Path.of(ClientSettings.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            // It is beside the jar in a package, and two folders up in a checkout.
            return Stream.of(name, "../../" + name)
                    .map(place -> jar.resolveSibling(place).normalize())
                    .filter(Files::isRegularFile)
                    .map(Path::toString)
                    .findFirst()
                    .orElse(name);
        } catch (URISyntaxException unplaced) {
            return name;
        }
    }
}

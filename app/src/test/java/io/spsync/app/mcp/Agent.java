package io.spsync.app.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.spsync.app.Main;
import io.spsync.testkit.store.Servers;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The protocol's TypeScript client, with {@code spsync mcp} as a process of its own. */
final class Agent implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Process client;
    private final BufferedReader answers;
    private final Path log;
    private final List<String> tools;

    Agent(Path config, Map<String, String> environment, String... options) throws IOException, URISyntaxException {
        log = config.resolveSibling("agent.log");
        List<String> command = new ArrayList<>(List.of(
                "node",
                Path.of(Agent.class.getResource("client.cjs").toURI()).toString(),
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Duser.timezone=Pacific/Chatham",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "mcp",
                config.toString()));
        command.addAll(List.of(options));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
        builder.environment().putAll(environment);
        builder.environment().put("NODE_PATH", modules());
        client = builder.start();
        answers = client.inputReader(UTF_8);
        tools = new ArrayList<>();
        next().path("tools").forEach(tool -> tools.add(tool.path("name").asText()));
    }

    List<String> tools() {
        return tools;
    }

    JsonNode call(String tool, Map<String, ?> arguments) throws IOException {
        return JSON.readTree(text(tool, arguments, false));
    }

    String rows(String sql) throws IOException {
        return call("query", Map.of("sql", sql)).path("rows").toString();
    }

    String refusal(String tool, Map<String, ?> arguments) throws IOException {
        return text(tool, arguments, true);
    }

    /** What the server has written to stderr. */
    String log() throws IOException {
        return Files.readString(log);
    }

    @Override
    public void close() throws IOException {
        client.getOutputStream().close();
        client.onExit().join();
    }

    private String text(String tool, Map<String, ?> arguments, boolean refused) throws IOException {
        client.outputWriter(UTF_8)
                .append(JSON.writeValueAsString(Map.of("name", tool, "arguments", arguments)) + "\n")
                .flush();
        JsonNode result = next();
        assertThat(result.path("isError").asBoolean())
                .as("%s: %s", arguments, result)
                .isEqualTo(refused);
        return result.at("/content/0/text").asText();
    }

    private JsonNode next() throws IOException {
        String line = answers.readLine();
        assertThat(line).as(log()).isNotNull();
        return JSON.readTree(line);
    }

    private static String modules() {
        String modules = System.getenv("SPSYNC_TEST_MCP");
        if (modules == null || !Files.isDirectory(Path.of(modules))) {
            throw Servers.missing(
                    "The protocol's client is missing. Run 'scripts/engines install mcp' and 'scripts/engines env mcp'.",
                    new IllegalStateException("No SPSYNC_TEST_MCP"));
        }
        return modules;
    }
}

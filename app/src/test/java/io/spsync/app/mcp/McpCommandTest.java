package io.spsync.app.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.spsync.app.Main;
import io.spsync.app.cli.Invocation;
import io.spsync.sandbox.SandboxServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class McpCommandTest {
    private static final String OPENING = """
            {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}
            {"jsonrpc":"2.0","method":"notifications/initialized"}
            """;

    @TempDir
    Path folder;

    @Test
    void withSharePointAwayEveryLineIsAnsweredAndTheEndOfTheInputEndsIt() throws IOException {
        SampleCopy copy = new SampleCopy(folder, "");
        try (copy) {
            assertThat(copy.mcp(Map.of(), "").exits(1).err()).contains("spsync run");
            copy.run();
        }
        String call = """
                {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"query","arguments":{"sql":"SELECT count(salary) FROM hr_employees"}}}
                """;

        Invocation served = copy.mcp(Map.of(), "\uFEFF" + OPENING + "not JSON\r\n\n" + call, "--allow=hr_employees")
                .exits(0);

        assertThat(served.out().lines()).hasSize(3).allMatch(line -> line.startsWith("{\"jsonrpc\""));
        assertThat(served.out()).contains("2025-06-18", "-32700", "[[40]]");
        assertThat(copy.mcp(Map.of(), "", "--allow=Employes").exits(2).err()).contains("names no copied list");
        assertThat(copy.mcp(Map.of(), "", "--max-rows=0").exits(2).err()).contains("from 1 to");
    }

    @Test
    void anIdleRunLoadsNoClassOfTheServerOrOfTheExports() throws Exception {
        try (SampleCopy copy = new SampleCopy(folder, "")) {
            copy.run();
            ProcessBuilder idle = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-Xlog:class+load:file=classes.txt",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Main.class.getName(),
                            "run",
                            copy.config.toString())
                    .directory(folder.toFile())
                    .redirectErrorStream(true);
            idle.environment().put("TOKEN", SandboxServer.TOKEN);
            Process run = idle.start();
            String output = new String(run.getInputStream().readAllBytes(), UTF_8);

            assertThat(run.waitFor()).as(output).isZero();
            assertThat(Files.readAllLines(folder.resolve("classes.txt")))
                    .anyMatch(line -> line.contains(" io.spsync.engine.run.Runner "))
                    .noneMatch(line -> line.matches(".* (io.spsync.app.(mcp|cli.Mcp|spreadsheet|powerbi|dbt)"
                            + "|io.modelcontextprotocol|reactor|com.networknt|org.dhatim|de.siegmar).*"));
        }
    }

    @Test
    void aClientsSettingsNameTheVariablesAndHoldNoSecret() throws IOException {
        try (SampleCopy copy = new SampleCopy(folder, "destination: {kind: postgres, connection: '${DATABASE_URL}'}")) {
            String printed = copy.mcp(
                            Map.of("DATABASE_URL", "postgres://me:the-Secret@127.0.0.1/copy"),
                            "",
                            "--client",
                            "cursor",
                            "--allow",
                            "Employees")
                    .exits(0)
                    .out();

            assertThat(printed).doesNotContain("the-Secret");
            JsonNode server = new ObjectMapper().readTree(printed).at("/mcpServers/spsync");
            assertThat(server.path("args"))
                    .map(JsonNode::asText)
                    .endsWith("mcp", copy.config.toString(), "--allow=Employees");
            assertThat(server.path("env").fieldNames())
                    .toIterable()
                    .containsExactly("DATABASE_URL", CopyAccess.ACCOUNT);
            assertThat(copy.mcp(Map.of("DATABASE_URL", "postgres://me@127.0.0.1/copy"), "", "--client", "claude-code")
                            .exits(0)
                            .out())
                    .contains("\"DATABASE_URL\": \"${DATABASE_URL}\"");
        }
    }

    @Test
    void theManualHasTheLinesThatArePrinted() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("spsync.root"), "docs", "agents.md"));
        ClientSettings unix = new ClientSettings("/opt/spsync/spsync", List.of("/srv/replication.yaml"), List.of());
        ClientSettings windows = new ClientSettings(
                "C:\\Program Files\\SPSync\\spsync.cmd",
                List.of("C:\\Data\\replication.yaml"),
                List.of("DATABASE_URL", CopyAccess.ACCOUNT));

        assertThat(manual.replace("\r\n", "\n"))
                .contains(
                        unix.text(ClientSettings.Client.CLAUDE),
                        unix.text(ClientSettings.Client.CURSOR),
                        unix.text(ClientSettings.Client.CODEX),
                        windows.text(ClientSettings.Client.VSCODE));
    }
}

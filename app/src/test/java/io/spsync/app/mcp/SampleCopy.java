package io.spsync.app.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.cli.Invocation;
import io.spsync.sandbox.SampleCompany;
import io.spsync.sandbox.SandboxServer;
import io.spsync.testkit.store.JdbcFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A config for the sample company's HR site, whose employees have permissions, and for its project sites. */
final class SampleCopy implements AutoCloseable {
    final SampleCompany company = new SampleCompany();
    final Path config;

    private final SandboxServer server = SandboxServer.start(company.tenant());

    /** @param more top-level keys, such as the destination */
    SampleCopy(Path folder, String more) throws IOException {
        config = Files.writeString(folder.resolve("replication.yaml"), """
                auth: {method: token, token: "${TOKEN}"}
                graph_url: %s
                sites:
                  - url: %s
                    time_zone: America/Los_Angeles
                    lists:
                      - Departments
                      - {name: Employees, permissions: true, readers_see: all, history: true}
                      - {name: LeaveRequests, history: true, mask_columns: {FirstDay: year}}
                  - match: %s/sites/proj-*
                    prefix: proj
                    time_zone: Europe/Berlin
                %s
                """.formatted(
                        server.graphUrl(),
                        company.hr().url(),
                        company.tenant().rootSite().url(),
                        more));
    }

    static String destination(String kind, JdbcFixture store) {
        return "destination: {kind: %s, connection: '%s', dataset_name: %s}"
                .formatted(
                        kind, store.options().get("connection"), store.options().get("dataset_name"));
    }

    void run(String... options) {
        Invocation.of(Map.of("TOKEN", SandboxServer.TOKEN), "", command("run", options))
                .exits(0);
    }

    /** Without the variable that signing in needs. */
    Invocation mcp(Map<String, String> environment, String input, String... options) {
        return Invocation.of(environment, input, command("mcp", options));
    }

    private String[] command(String name, String... options) {
        return Stream.concat(Stream.of(name, config.toString()), Stream.of(options))
                .toArray(String[]::new);
    }

    void edit(String from, String to) throws IOException {
        assertThat(config).content().contains(from);
        Files.writeString(config, Files.readString(config).replace(from, to));
    }

    @Override
    public void close() {
        server.close();
    }
}

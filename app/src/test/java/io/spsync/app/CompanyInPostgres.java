package io.spsync.app;

import io.spsync.app.cli.Invocation;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SampleCompany;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The sample company in PostgreSQL, after edits that leave rows which no report may count, and with a list whose names and
 * descriptions are hard to quote. SharePoint is away once it has been made.
 */
public final class CompanyInPostgres implements AutoCloseable {
    public static final String ODD_LIST = "Bob's \"list\": a/b <ü>?";
    public static final String ODD_TITLE = "\"Cost\" = 'x' #(lf) [1] ```";
    public static final String ODD_WORDS = "{{ 1 // 0 }} {% raw %} {#\n\tisHidden\n/// \\ \"#(tab)\" }}";

    private static final Map<String, String> SECRETS =
            Map.of("TOKEN", SandboxServer.TOKEN, "KEY", "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGH");

    public final SampleCompany company = new SampleCompany();
    public final JdbcFixture store = TestPostgres.newStore();
    public final SpList projects = company.sales().list("Projects");

    private final Path folder;
    private final String graphUrl;

    public CompanyInPostgres(Path folder) throws IOException {
        this.folder = folder;
        SpList odd =
                company.sales().addList("Gr_x00f6__x00df_e").rename(ODD_LIST).describe(ODD_WORDS);
        odd.addColumn("Yes", ODD_TITLE, ColumnSpec.number())
                .addColumn("H_x00f6_he", ODD_TITLE.toUpperCase(Locale.ROOT), ColumnSpec.lookup(odd))
                .describeColumn("Yes", ODD_WORDS);
        odd.add(Values.title("Second")
                .lookup("H_x00f6_he", odd.add(Values.title("First").number("Yes", 1))));
        company.sales().addList("Server");
        try (SandboxServer server = SandboxServer.start(company.tenant())) {
            graphUrl = server.graphUrl();
            configure();
            spsync(SECRETS, "run").exits(0);
            projects.delete(projects.items().stream()
                    .filter(item -> projects.values(item).containsKey("Tags"))
                    .findFirst()
                    .orElseThrow()
                    .id());
            company.projects().get(0).list("Risks").removeColumn("Exposure");
            company.sales().list("Products").retypeColumn("Price", ColumnSpec.number());
            spsync(SECRETS, "run").exits(0);
        }
    }

    /** With no variable for the sign-in or the masks' key. */
    public Invocation export(String format, Path output) {
        return spsync(Map.of(), "export-schema", "--format", format, "--output", output.toString());
    }

    private void configure() throws IOException {
        Files.writeString(folder.resolve("company.yaml"), """
                auth: {method: token, token: '${TOKEN}'}
                graph_url: %s
                destination: {kind: postgres, connection: '%s', dataset_name: %s}
                mask_key: '${KEY}'
                defaults: {exclude_columns: [Salary], mask_columns: {Account: hash, Industry: hash}}
                sites:
                  - url: https://contoso.sharepoint.com/sites/sales
                    time_zone: Europe/Berlin
                  - url: https://contoso.sharepoint.com/sites/hr
                    time_zone: America/Los_Angeles
                    lists: [Departments, Employees, {name: LeaveRequests, history: true}]
                  - match: https://contoso.sharepoint.com/sites/proj-*
                    prefix: proj
                    time_zone: Europe/Berlin
                """.formatted(
                        graphUrl, store.options().get("connection"), schema()));
    }

    public String schema() {
        return store.options().get("dataset_name");
    }

    private Invocation spsync(Map<String, String> variables, String command, String... options) {
        Map<String, String> environment = new HashMap<>(variables);
        environment.put("SPSYNC_HOME", folder.resolve("home").toString());
        Stream<String> first = Stream.of(command, folder.resolve("company.yaml").toString());
        return Invocation.of(
                environment, "", Stream.concat(first, Stream.of(options)).toArray(String[]::new));
    }

    @Override
    public void close() {
        store.close();
    }
}

package io.spsync.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.spreadsheet.LibreOffice;
import io.spsync.app.spreadsheet.LibreOffice.Cell;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SampleCompany;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
    private static final List<String> AWKWARD =
            List.of("=1+1", "+49 30 1234", "-2+3", "@SUM(1)", "a;=1+1", " padded  twice ", "_x0041_", "Zoë \"東京\", 😀");

    private final Tenant tenant = new Tenant();
    private final Site site = tenant.addSite("/sites/sales");
    private final SpList clients = site.addList("Clients");
    private final SpList projects = site.addList("Projects")
            .addColumn("Client", ColumnSpec.lookup(clients))
            .addColumn("Lead", ColumnSpec.person())
            .addColumn("Team", ColumnSpec.multiPerson())
            .addColumn("Tags", ColumnSpec.multiChoice("Remote", "Urgent"))
            .addColumn("Budget", "=Budget", ColumnSpec.currency())
            .addColumn("Done", "% done", ColumnSpec.of(ColumnType.PERCENT))
            .addColumn("Due", ColumnSpec.date())
            .addColumn("Kickoff", ColumnSpec.dateTime())
            .addColumn("Notes", ColumnSpec.richText())
            .addColumn("Salary", ColumnSpec.text());

    @AutoClose
    private final SandboxServer server = SandboxServer.start(tenant);

    @TempDir
    Path folder;

    @BeforeEach
    void fill() {
        Principal ana = tenant.addPerson("Ana Müller", "ana@contoso.example");
        Principal bo = tenant.addPerson("Bo Li", "bo@contoso.example");
        projects.add(Values.title("Bridge")
                .lookup("Client", clients.add(Values.title("Fabrikam")))
                .people("Lead", ana)
                .people("Team", bo, ana)
                .choices("Tags", "Remote", "Urgent")
                .number("Budget", new BigDecimal("-1234.5"))
                .number("Done", 0.25)
                .date("Due", LocalDate.of(2026, 3, 24))
                .dateTime("Kickoff", Instant.parse("2026-03-01T09:30:00Z"))
                .text("Notes", "<div><p>One &amp; <b>two</b></p><p>Three</p></div>")
                .text("Salary", "TOPSECRET"));
        AWKWARD.forEach(text -> projects.add(Values.title(text)));
    }

    @Test
    void aWorkbookHasLiveRowsWithRealTypesAndInertText() throws Exception {
        int gone = projects.add(Values.title("Gone"));
        projects.addColumn("Old", ColumnSpec.text());
        String config = config("");
        spsync("run", config).exits(0);
        projects.delete(gone);
        projects.removeColumn("Old");
        spsync("run", config).exits(0);
        server.close();

        Path file = folder.resolve("out/all.xlsx");
        assertThat(spsync("export", config, "--output", file.toString())
                        .exits(0)
                        .out())
                .contains("Wrote 10 rows of 2 lists");

        LibreOffice book = LibreOffice.open(file);
        assertThat(book.sheets()).containsExactly("Clients", "Projects");
        assertThat(book.hasFormulas()).isFalse();
        List<Map<String, Cell>> rows = book.rows(1);
        Map<String, Cell> first = rows.get(0);
        assertThat(first.keySet())
                .containsExactly(
                        "ID",
                        "Title",
                        "Client",
                        "Lead",
                        "=Budget",
                        "% done",
                        "Due",
                        "Kickoff (UTC)",
                        "Notes",
                        "Salary",
                        "Team",
                        "Tags",
                        "Created (UTC)",
                        "Modified (UTC)",
                        "Created By",
                        "Modified By",
                        "Content Type");
        assertThat(Stream.of("Client", "Lead", "Team", "Tags", "Notes")
                        .map(name -> first.get(name).shown()))
                .containsExactly("Fabrikam", "Ana Müller", "Bo Li; Ana Müller", "Remote; Urgent", "One & two\nThree");
        assertThat(first.get("=Budget")).isEqualTo(new Cell("currency", "-1234.5", "-$1,234.50"));
        assertThat(first.get("% done")).extracting(Cell::type, Cell::value).containsExactly("percentage", "0.25");
        assertThat(first.get("Due")).isEqualTo(new Cell("date", "2026-03-24", "2026-03-24"));
        assertThat(first.get("Kickoff (UTC)").value()).isEqualTo("2026-03-01T09:30:00");
        assertThat(rows.stream().skip(1).map(row -> row.get("Title").shown())).containsExactlyElementsOf(AWKWARD);
    }

    @Test
    void aCsvFileOpensWithAccentsAndRunsNoFormula() throws Exception {
        String config = config("");
        spsync("run", config).exits(0);
        Path file = folder.resolve("projects.csv");
        spsync("export", config, "--list", "projects", "--output", file.toString(), "--separator", "comma")
                .exits(0);

        assertThat(Files.readAllBytes(file)).startsWith(0xef, 0xbb, 0xbf);
        LibreOffice sheet = LibreOffice.open(file);
        assertThat(sheet.hasFormulas()).isFalse();
        Map<String, Cell> first = sheet.rows(0).get(0);
        assertThat(first.get("'=Budget").value()).isEqualTo("-1234.5");
        assertThat(first.get("Due").type()).isEqualTo("date");
        assertThat(first.get("Kickoff (UTC)").value()).isEqualTo("2026-03-01T09:30:00");
        assertThat(first.get("Notes").shown()).isEqualTo("One & two\nThree");
        assertThat(sheet.rows(0).stream().map(row -> row.get("Title").shown()))
                .contains("'=1+1", "'+49 30 1234", "'-2+3", "'@SUM(1)", "a;'=1+1", "Zoë \"東京\", 😀");

        // The tests run in a Turkish locale, where Excel expects semicolons.
        spsync("export", config, "--list", "sales_projects", "--output", file.toString())
                .exits(0);
        assertThat(Files.readString(file)).contains(";-1234,5;0,25;2026-03-24;");
    }

    @Test
    void anExclusionHoldsEvenBeforeARunHasErasedIt() throws IOException {
        spsync("run", config("")).exits(0);
        String config = config("defaults: {exclude_columns: [Salary]}");
        Path file = Files.writeString(folder.resolve("projects.csv"), "earlier");
        String[] export = {"export", config, "--list", "Projects", "--output", file.toString()};

        assertThat(spsync(export).exits(2).err()).contains("spsync run");
        assertThat(file).hasContent("earlier");
        spsync("run", config).exits(0);
        spsync(export).exits(0);
        assertThat(Files.readString(file)).contains("Bridge").doesNotContain("Salary", "TOPSECRET");
    }

    @Test
    void aMistakeNamesItsRemedyAndLeavesNoFile() throws IOException {
        String config = config("");
        spsync("run", config).exits(0);
        Path out = folder.resolve("out");

        assertThat(spsync("export", config, "--output", out + "/a.xls").exits(2).err())
                .contains(".xlsx or .csv");
        assertThat(spsync("export", config, "--list", "Projets", "--output", out + "/a.csv")
                        .exits(2)
                        .err())
                .contains("sales_clients, sales_projects");
        assertThat(spsync("export", config, "--output", out + "/a.csv").exits(2).err())
                .contains("--list");
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void theSampleCompanyOpensWithEveryLiveRowAndItsSites() throws Exception {
        SampleCompany company = new SampleCompany();
        try (SandboxServer sample = SandboxServer.start(company.tenant())) {
            String config = Files.writeString(folder.resolve("sample.yaml"), """
                    auth: {method: token, token: %s}
                    graph_url: %s
                    sites: [%s, %s, {match: '%s/sites/proj-*', prefix: proj}]
                    """.formatted(
                                    SandboxServer.TOKEN,
                                    sample.graphUrl(),
                                    company.sales().url(),
                                    company.hr().url(),
                                    "https://contoso.sharepoint.com"))
                    .toString();
            spsync("run", config).exits(0);
            company.applyDaysEdits();
            spsync("run", config).exits(0);
            Path file = folder.resolve("sample.xlsx");
            spsync("export", config, "--output", file.toString()).exits(0);

            LibreOffice book = LibreOffice.open(file);
            assertThat(book.rows(book.sheets().indexOf("Orders")))
                    .hasSameSizeAs(company.sales().list("Orders").items());
            assertThat(book.rows(book.sheets().indexOf("Risks")).stream()
                            .map(row -> row.get("Site Address").shown() + " "
                                    + row.get("ID").value()))
                    .containsExactlyInAnyOrderElementsOf(company.projects().stream()
                            .flatMap(project ->
                                    project.list("Risks").items().stream().map(item -> project.url() + " " + item.id()))
                            .toList());
        }
    }

    private String config(String more) throws IOException {
        return Files.writeString(folder.resolve("sales.yaml"), """
                auth: {method: token, token: %s}
                graph_url: %s
                sites: [%s]
                %s
                """.formatted(
                                SandboxServer.TOKEN, server.graphUrl(), site.url(), more))
                .toString();
    }

    private Invocation spsync(String... arguments) {
        return Invocation.of(Map.of("SPSYNC_HOME", folder.resolve("home").toString()), "", arguments);
    }
}

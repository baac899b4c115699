package io.spsync.app.powerbi;

import static io.spsync.app.powerbi.ParsedModel.each;
import static io.spsync.app.powerbi.ParsedModel.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.app.CompanyInPostgres;
import io.spsync.app.OutsideProgram;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sample company's project, read by Microsoft's parsers, with its queries run on the rows in PostgreSQL. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PowerBiProjectTest {
    private static final String ODD_TABLE = CompanyInPostgres.ODD_LIST.replace('"', '\'');

    @AutoClose
    private CompanyInPostgres copy;

    private Path project;
    private ParsedModel model;

    @BeforeAll
    void export(@TempDir Path folder) throws IOException, InterruptedException {
        OutsideProgram.installed("powerbi");
        copy = new CompanyInPostgres(folder);
        project = folder.resolve("report");
        assertThat(copy.export("powerbi", project).exits(0).out()).contains("SharePoint.pbip");
        // The site leaves the config after the export.
        copy.store.execute("UPDATE sp_lists SET state = 'removed' WHERE site_url = '"
                + copy.company.projects().get(1).url() + "'");
        Map<String, Object> tables = new HashMap<>();
        for (String table : copy.store.tables()) {
            List<JsonNode> rows = new ArrayList<>();
            for (String row : copy.store.query("SELECT row_to_json(t)::text FROM \"" + table + "\" t")) {
                rows.add(ParsedModel.JSON.readTree(row));
            }
            tables.put(table, Map.of("columns", copy.store.columns(table), "rows", rows));
        }
        model = ParsedModel.of(
                project.resolve("SharePoint.SemanticModel/definition"),
                folder,
                Map.of("schema", copy.schema(), "tables", tables));
    }

    private static double total(SpList list, String column) {
        return list.items().stream()
                .flatMap(item -> Stream.ofNullable(list.values(item).get(column)))
                .mapToDouble(value -> ((Value.Numeric) value).number().doubleValue())
                .sum();
    }

    private double total(String table, String column) {
        return model.rows(table).stream()
                .mapToDouble(row -> row.get(column).asDouble())
                .sum();
    }

    @Test
    void totalsAreThoseOfSharePoint() {
        assertThat(model.rows("Projects")).hasSameSizeAs(copy.projects.items());
        assertThat(total("Projects", "Budget")).isCloseTo(total(copy.projects, "Budget"), within(0.01));
        assertThat(copy.store.rows("sales_projects"))
                .hasSize(copy.projects.items().size() + 1);
    }

    @Test
    void aLibrarysMeasureCountsFilesAndNotFolders() {
        assertThat(model.table("Documents").at("/measures/0/expression").asText())
                .isEqualTo("COUNTA('Documents'[Name])");
        assertThat(model.rows("Documents"))
                .hasSize(28)
                .filteredOn(row -> !row.get("Name").isNull())
                .hasSize(25);
    }

    @Test
    void aTimeInUtcSaysSoAndADateDoesNot() {
        assertThat(model.rows("Projects").get(0).fieldNames())
                .toIterable()
                .contains("Kickoff (UTC)", "Created (UTC)", "Due Date")
                .doesNotContain("Kickoff", "Created");
    }

    @Test
    void aDeletedItemsChildRowsAreLeftOut() {
        List<JsonNode> live =
                model.rows("Projects").stream().map(row -> row.get("ID")).toList();

        assertThat(model.rows("Projects - Tags"))
                .isNotEmpty()
                .hasSizeLessThan(copy.store.rows("sales_projects__tags").size())
                .allSatisfy(row -> assertThat(live).contains(row.get("Item ID")));
    }

    @Test
    void aCombinedTableCountsNoFrozenValueAndNoRemovedSite() {
        List<Site> sites = copy.company.projects();

        assertThat(model.rows("Risks"))
                .hasSize(sites.stream()
                        .filter(site -> !site.equals(sites.get(1)))
                        .mapToInt(site -> site.list("Risks").items().size())
                        .sum());
        assertThat(total("Risks", "Exposure"))
                .isPositive()
                .isEqualTo(sites.stream()
                        .skip(2)
                        .mapToDouble(site -> total(site.list("Risks"), "Exposure"))
                        .sum());
    }

    @Test
    void peopleAreShownByName() {
        assertThat(model.rows("Projects").stream()
                        .map(row -> row.get("Owner"))
                        .filter(name -> !name.isNull())
                        .map(JsonNode::asText))
                .containsExactlyInAnyOrderElementsOf(
                        copy.store.query(
                                "SELECT display_name FROM sales_projects JOIN sp_users ON id = owner_user_id WHERE sp_deleted_at IS NULL"))
                .isNotEmpty();
    }

    @Test
    void aMaskedPersonJoinsToNobodyAndAMaskedChoiceListsNoValues() {
        assertThat(model.rows("Employees").get(0).get("Account").asText()).matches("[0-9a-f-]{32,}");
        assertThat(model.relationships(true)).noneMatch(link -> link.startsWith("Employees[Account"));
        assertThat(model.table("Clients").toString()).contains("Industry").doesNotContain("Retail");
    }

    @Test
    void lookupsPeopleChildTablesAndSitesAreRelated() {
        assertThat(model.relationships(true))
                .contains(
                        "Projects[Client ID] <- Clients[ID]",
                        "Projects[Owner ID] <- Projects - Owner[Person ID]",
                        "Projects - Team[Team ID] <- Projects - Team Details[Person ID]",
                        "Projects - Products[Item ID] <-> Projects[ID]",
                        "Projects - Products[Products ID] <- Products[ID]",
                        "Leave requests - History[ID] <- Leave requests[ID]",
                        "Risks[Source ID] <- Sites and Lists[Source ID]",
                        "Actions[Source ID] <- Sites and Lists[Source ID]",
                        "Actions[Risk Row ID] <- Actions - Risk[Row ID]");
        assertThat(model.relationships(false))
                .contains("Actions[Risk Row ID] <- Risks[Row ID]", "Projects[Created By ID] <- People[Person ID]");
    }

    @Test
    void eachRelationshipEndsInAUniqueColumnOfItsTypeInAnotherTable() {
        assertThat(each(model.json().get("relationships"))).isNotEmpty().allSatisfy(link -> {
            String one = link.get("toTable").asText();
            String key = link.get("toColumn").asText();
            assertThat(link.get("fromTable").asText()).isNotEqualTo(one);
            assertThat(model.rows(one).stream().map(row -> row.get(key).asText()))
                    .doesNotHaveDuplicates()
                    .doesNotContain("null");
            assertThat(model.column(
                                    link.get("fromTable").asText(),
                                    link.get("fromColumn").asText())
                            .get("dataType"))
                    .isEqualTo(model.column(one, key).get("dataType"));
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Projects                 | Budget          | decimal  | \\$#,0.00;-\\$#,0.00 | sum     | false
            Projects                 | % complete      | double   | 0.00%                | average | false
            Projects                 | Hours estimated | double   | ''                   | sum     | false
            Projects                 | Due Date        | dateTime | Short Date           | none    | false
            Projects                 | Kickoff (UTC)   | dateTime | General Date         | none    | false
            Projects                 | ID              | int64    | 0                    | none    | true
            Projects                 | Client ID       | int64    | 0                    | none    | true
            Projects                 | Client          | string   | ''                   | none    | false
            Products                 | Price           | double   | ''                   | sum     | false
            Clients                  | Office (latitude) | double | ''                   | none    | false
            Leave requests - History | Days            | double   | ''                   | none    | false
            Actions - Risk           | Exposure        | decimal  | \\$#,0.00;-\\$#,0.00 | none    | false
            """)
    void columnsAreTypedFormattedAndAddedUpByWhatTheyHold(
            String table, String name, String type, String format, String summary, boolean hidden) {
        JsonNode column = model.column(table, name);

        assertThat(Stream.of("dataType", "formatString", "summarizeBy")
                        .map(key -> column.path(key).asText()))
                .containsExactly(type, format, summary);
        assertThat(column.path("isHidden").asBoolean()).isEqualTo(hidden);
    }

    @Test
    void usersTextStaysText() {
        JsonNode cost = model.column(ODD_TABLE, CompanyInPostgres.ODD_TITLE);

        assertThat(text(cost.get("description"))).startsWith(CompanyInPostgres.ODD_WORDS.replace("\t", ""));
        assertThat(cost.has("isHidden")).isFalse();
        assertThat(total(ODD_TABLE, CompanyInPostgres.ODD_TITLE)).isEqualTo(1);
        assertThat(model.query("Server 2")).contains("\"sales_server\"");
        assertThat(each(model.json().get("tables")))
                .allSatisfy(table -> assertThat(each(table.get("columns"))
                                .map(column -> column.get("name").asText().toLowerCase(Locale.ROOT)))
                        .doesNotHaveDuplicates());
    }

    @Test
    void theFilesHoldNoSecretAndNothingExcludedAndHaveNamesThatWindowsTakes() throws IOException {
        try (Stream<Path> files = Files.walk(project)) {
            assertThat(files.filter(Files::isRegularFile)).isNotEmpty().allSatisfy(file -> {
                assertThat(project.relativize(file).toString()).matches("[\\w ()./-]{1,150}");
                assertThat(Files.readString(file))
                        .doesNotContainIgnoringCase("salary")
                        .doesNotContain("spsync@", "://postgres");
            });
        }
        assertThat(each(model.json().get("expressions"))
                        .map(parameter -> parameter.get("name").asText()))
                .containsExactlyInAnyOrder("Server", "Database", "SchemaName");
    }

    @Test
    void theProjectLeadsToItsReportAndTheReportToItsModel() throws IOException {
        Path report = project.resolve(ParsedModel.JSON
                .readTree(project.resolve("SharePoint.pbip").toFile())
                .at("/artifacts/0/report/path")
                .asText());
        JsonNode definition =
                ParsedModel.JSON.readTree(report.resolve("definition.pbir").toFile());

        assertThat(report.resolve(definition.at("/datasetReference/byPath/path").asText())
                        .resolve("definition.pbism"))
                .exists();
    }
}

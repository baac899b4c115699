package io.spsync.app.dbt;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.spsync.app.CompanyInPostgres;
import io.spsync.app.OutsideProgram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The sample company's sources, run by dbt against PostgreSQL after a few rows were damaged. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DbtSourcesTest {
    @AutoClose
    private CompanyInPostgres copy;

    private Path project;

    @BeforeAll
    void export(@TempDir Path folder) throws IOException {
        OutsideProgram.installed("dbt");
        copy = new CompanyInPostgres(folder);
        project = folder.resolve("dbt");
        copy.export("dbt", project.resolve("models/sources.yml")).exits(0);
        Files.writeString(project.resolve("dbt_project.yml"), "{name: company, profile: company}");
        Files.writeString(project.resolve("profiles.yml"), """
                company:
                  target: test
                  outputs:
                    test: {type: loopback, uri: '%s', database: %s, schema: public, threads: 1}
                """.formatted(
                        copy.store.options().get("connection").replaceFirst("^jdbc:", ""),
                        copy.store.query("SELECT current_database()").get(0)));
    }

    private OutsideProgram python(String... arguments) throws IOException, InterruptedException {
        Path python = OutsideProgram.installed("dbt").resolve("bin/python");
        return OutsideProgram.run(
                project,
                Map.of(
                        "PYTHONPATH",
                                OutsideProgram.TEST_SOURCES.resolve("python").toString(),
                        "PYTHONDONTWRITEBYTECODE", "1",
                        "DO_NOT_TRACK", "1",
                        "DBT_SEND_ANONYMOUS_USAGE_STATS", "false",
                        "DBT_WARN_ERROR_OPTIONS", "{error: [Deprecations]}"),
                Stream.concat(Stream.of(python.toString()), Stream.of(arguments))
                        .toList());
    }

    private OutsideProgram dbt(String... arguments) throws IOException, InterruptedException {
        String dbt = OutsideProgram.installed("dbt").resolve("bin/dbt").toString();
        return python(Stream.concat(Stream.of(dbt), Stream.of(arguments)).toArray(String[]::new));
    }

    private JsonNode artifact(String name) throws IOException {
        return new ObjectMapper()
                .readTree(project.resolve("target").resolve(name).toFile());
    }

    private Map<String, String> statuses(String artifact) throws IOException {
        Map<String, String> statuses = new TreeMap<>();
        artifact(artifact)
                .get("results")
                .forEach(result -> statuses.put(
                        result.get("unique_id").asText(), result.get("status").asText()));
        return statuses;
    }

    @Test
    void theTestsFindPlantedDamageAndNothingElseAndUsersTextIsNotRun() throws IOException, InterruptedException {
        copy.store.execute(
                "UPDATE sales_projects__tags SET sp_item_id = 9999 WHERE ctid = (SELECT min(ctid) FROM sales_projects__tags)");
        copy.store.execute("UPDATE proj_actions SET risk_row_id = risk_id");
        copy.store.execute("ALTER TABLE sales_projects__team RENAME TO team;"
                + " CREATE TABLE sales_projects__team AS SELECT * FROM team UNION ALL (SELECT * FROM team LIMIT 1)");

        dbt("test").exits(1);

        Map<String, String> statuses = statuses("run_results.json");
        assertThat(statuses.keySet())
                .anyMatch(test -> test.contains("unique_sharepoint_proj_risks_sp_row_id"))
                .anyMatch(test -> test.contains("relationships_sharepoint_sales_projects_owner_user_id"));
        assertThat(statuses.entrySet().stream()
                        .filter(test -> !test.getValue().equals("pass"))
                        .map(test -> test.getValue() + " " + test.getKey()))
                .satisfiesExactly(
                        test -> assertThat(test).startsWith("warn").contains("proj_actions_risk_row_id"),
                        test -> assertThat(test).startsWith("fail").contains("sales_projects__tags_sp_item_id"),
                        test -> assertThat(test)
                                .startsWith("fail")
                                .contains("unique_key_sharepoint_sales_projects__team"));
        JsonNode sources = artifact("manifest.json").get("sources");
        JsonNode odd = sources.get("source.company.sharepoint.sales_größe");
        String words = CompanyInPostgres.ODD_WORDS.replace('\t', ' ');
        assertThat(odd.get("description").asText()).contains(words);
        assertThat(odd.at("/columns/yes/description").asText()).contains(words, CompanyInPostgres.ODD_TITLE);
        assertThat(sources.toString()).doesNotContainIgnoringCase("salary");
        assertThat(sources.get("source.company.sharepoint.sales_products")
                        .get("columns")
                        .fieldNames())
                .toIterable()
                .contains("price_v2")
                .doesNotContain("price");
    }

    @Test
    void aQuietListIsFreshAndOneThatWasNotCheckedIsStale() throws IOException, InterruptedException {
        copy.store.execute("UPDATE sp_lists SET last_changed_at = now() - interval '1 year'");
        copy.store.execute("UPDATE sales_projects SET sp_synced_at = now() - interval '1 year'");
        copy.store.execute(
                "UPDATE sp_lists SET last_checked_at = now() - interval '2 hours' WHERE table_name = 'sales_orders'");
        String oneSite = " AND site_url = '" + copy.company.projects().get(0).url() + "'";
        copy.store.execute(
                "UPDATE sp_lists SET last_checked_at = now() - interval '2 days' WHERE table_name = 'proj_risks'"
                        + oneSite);
        copy.store.execute(
                "UPDATE sp_lists SET last_checked_at = NULL, state = 'inactive' WHERE table_name = 'proj_actions'"
                        + oneSite);
        copy.store.execute("UPDATE sp_lists SET last_checked_at = NULL WHERE table_name = 'sales_server'");

        dbt("source", "freshness").exits(1);

        Map<String, String> statuses = statuses("sources.json");
        String source = "source.company.sharepoint.";
        assertThat(statuses)
                .containsEntry(source + "sales_projects", "pass")
                .containsEntry(source + "sales_größe", "pass");
        statuses.values().removeIf("pass"::equals);
        assertThat(statuses)
                .isEqualTo(Map.of(
                        source + "sales_orders",
                        "warn",
                        source + "proj_risks",
                        "error",
                        source + "sales_server",
                        "error"));
    }

    @Test
    void theFileFollowsDbtsJsonSchema() throws IOException, InterruptedException {
        python("-c", """
                import importlib.resources, json, jsonschema, yaml
                schema = json.loads(importlib.resources.files("dbt.jsonschemas").joinpath("resources/latest.json").read_text())
                jsonschema.Draft7Validator(schema).validate(yaml.safe_load(open("models/sources.yml", encoding="utf-8")))
                """).exits(0);
    }
}

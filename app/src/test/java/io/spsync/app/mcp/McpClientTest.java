package io.spsync.app.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.app.cli.Invocation;
import io.spsync.http.RestJson;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.LoopbackServer;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestMySql;
import io.spsync.testkit.store.TestPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The server as a real client meets it, on the sample company. */
class McpClientTest {
    private static final String OPEN_RISKS = "SELECT l.site_title, count(*) AS n FROM proj_risks r"
            + " JOIN sp_lists l USING (sp_source_id) WHERE r.status = 'Open' AND r.sp_deleted_at IS NULL"
            + " GROUP BY l.site_title ORDER BY l.site_title";
    private static final String BEFORE = "[[\"Harbour\",4],[\"Summit\",3],[\"Willow\",2]]";
    private static final String AFTER = "[[\"Harbour\",3],[\"Quarry\",2],[\"Summit\",3],[\"Willow\",2]]";
    private static final String PASSWORD = "agent-Password-1";

    @TempDir
    Path folder;

    @Test
    void anAgentFindsItsWayAndGetsTheNumbersRight() throws Exception {
        try (SampleCopy copy = new SampleCopy(folder, "create_reporting_views: true")) {
            copy.run();
            try (Agent agent = new Agent(copy.config, Map.of(), "--max-rows=20")) {
                assertThat(agent.tools()).containsExactly("list_tables", "describe_table", "query");
                assertThat(agent.call("list_tables", Map.of()).findValuesAsText("name"))
                        .containsExactly(
                                "hr_departments",
                                "hr_leave_requests",
                                "hr_leave_requests__history",
                                "proj_actions",
                                "proj_risks",
                                "sp_users",
                                "sp_lists");

                JsonNode risks = agent.call("describe_table", Map.of("table", "proj_risks"));
                assertThat(risks.path("live_items").asInt()).isEqualTo(15);
                assertThat(Instant.parse(risks.path("last_checked").asText())).isBefore(Instant.now());
                assertThat(risks.findValue("choices")).hasToString("[\"Open\",\"Mitigated\",\"Closed\"]");
                assertThat(risks.path("notes").toString())
                        .contains("sp_deleted_at IS NULL", "repeat across sites", "UTC");
                assertThat(risks.path("joins").toString())
                        .contains(
                                "proj_actions.risk_row_id = proj_risks.sp_row_id",
                                "proj_risks.owner_user_id = sp_users.id");
                assertThat(agent.call("describe_table", Map.of("table", "hr_leave_requests"))
                                .toString())
                        .contains("Masked", "employee_id")
                        .doesNotContain("employee_value", "hr_employees");

                JsonNode all = agent.call("query", Map.of("sql", "SELECT * FROM hr_leave_requests"));
                assertThat(all.path("rows")).hasSize(20);
                assertThat(all.path("truncated").asBoolean()).isTrue();
                assertThat(agent.refusal("query", Map.of())).contains("sql");
                assertThat(agent.refusal("describe_table", Map.of("table", "hr_employees")))
                        .contains("no table");
                assertGuardsHold(agent);
                assertThat(agent.refusal("query", Map.of("sql", "SELECT * FROM v_hr_employees")))
                        .contains("refused");
                assertThat(agent.rows("SELECT count(*) FROM sp_lists WHERE title = 'Employees'"))
                        .isEqualTo("[[0]]");

                assertThat(agent.rows(OPEN_RISKS)).isEqualTo(BEFORE);
                copy.company.applyDaysEdits();
                copy.run();
                assertThat(agent.rows(OPEN_RISKS)).isEqualTo(AFTER);

                // An edit of the config holds at once, though no run has applied it.
                copy.edit("- Departments", "- {name: Departments, permissions: true}");
                assertThat(agent.refusal("query", Map.of("sql", "SELECT 1 FROM hr_departments")))
                        .contains("refused");
                copy.edit("{name: LeaveRequests,", "{name: LeaveRequests, exclude_columns: [Notes],");
                assertThat(agent.refusal("query", Map.of("sql", "SELECT notes FROM hr_leave_requests")))
                        .doesNotContain("Cover is arranged");
            }
        }
    }

    @Test
    void noTableOrDescriptionGivesAwayWhatIsExcludedMaskedOrRestricted() throws Exception {
        try (SampleCopy copy = new SampleCopy(folder, "create_reporting_views: true")) {
            SpList employees = copy.company.hr().list("Employees").addColumn("Grade", ColumnSpec.text());
            employees.edit(1, Values.title("HIDDEN name").text("Grade", "HIDDEN grade"));
            SpList leave = copy.company
                    .hr()
                    .list("LeaveRequests")
                    .addProjectedLookup("Employee", "Grade")
                    .addColumn("Cover", ColumnSpec.multiLookup(employees))
                    .addColumn("Illness", ColumnSpec.choice("HIDDEN illness"))
                    .addColumn("Doctor", ColumnSpec.choice("HIDDEN doctor"));
            leave.edit(
                    1,
                    Values.title("Shown title")
                            .lookup("Employee", 1)
                            .lookup("Cover", 1, 2)
                            .text("Illness", "HIDDEN illness")
                            .text("Doctor", "HIDDEN doctor"));
            // One column of a combined table, which only in a later site points into a list with permissions.
            for (Site site : copy.company.projects().subList(0, 2)) {
                boolean first = site.equals(copy.company.projects().get(0));
                SpList target = first ? site.list("Risks") : site.addList("Claims");
                int id = first ? 1 : target.add(Values.title("HIDDEN claim"));
                site.list("Actions")
                        .addColumn("Cause", ColumnSpec.lookup(target))
                        .edit(1, Values.of().lookup("Cause", id));
            }
            copy.edit("mask_columns: {", "exclude_columns: [Illness], mask_columns: {Doctor: last4, ");
            copy.edit(
                    "prefix: proj",
                    "prefix: proj\n    lists: [Risks, Actions, {name: Claims, permissions: true, readers_see: all}]");

            // The config gives Employees permissions, but the copy does not know that list yet.
            copy.run("--list", "LeaveRequests");
            try (Agent agent = new Agent(copy.config, Map.of())) {
                assertThat(everything(agent)).contains("Shown title").doesNotContain("HIDDEN");
                copy.run();
                assertThat(everything(agent))
                        .contains("Shown title", "cause_row_id", "hr_leave_requests__cover")
                        .doesNotContain("HIDDEN");
                for (String view : List.of("v_hr_leave_requests", "v_proj_actions")) {
                    assertThat(agent.refusal("query", Map.of("sql", "SELECT * FROM " + view)))
                            .contains("refused");
                }
            }
            try (Agent agent = new Agent(copy.config, Map.of(), "--allow=Employees", "--allow=Claims")) {
                assertThat(agent.rows("SELECT * FROM hr_leave_requests WHERE sp_item_id = 1"))
                        .contains("HIDDEN name", "HIDDEN grade");
                assertThat(agent.rows("SELECT cause_value FROM proj_actions")).contains("HIDDEN claim");
                assertThat(everything(agent)).doesNotContain("HIDDEN illness", "HIDDEN doctor");
            }
        }
    }

    @Test
    void duckDbIsFreeForARunBetweenCalls() throws Exception {
        try (SampleCopy copy = new SampleCopy(folder, "destination: {kind: duckdb}")) {
            copy.run();
            try (Agent agent = new Agent(copy.config, Map.of(), "--allow", "Employees")) {
                assertThat(agent.rows(OPEN_RISKS)).isEqualTo(BEFORE);
                copy.company.applyDaysEdits();
                copy.run();
                assertThat(agent.rows(OPEN_RISKS)).isEqualTo(AFTER);
                assertThat(
                                agent.rows(
                                        "SELECT count(*) FROM hr_leave_requests l JOIN hr_employees e ON e.title = l.employee_value"))
                        .isEqualTo("[[71]]");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres", "mysql"})
    void aServerIsQueriedUnderTheAccountThatThePrintedGrantsMake(String kind) throws Exception {
        try (JdbcFixture store = kind.equals("postgres") ? TestPostgres.newStore() : TestMySql.MYSQL.newStore();
                SampleCopy copy = new SampleCopy(folder, SampleCopy.destination(kind, store))) {
            copy.run();
            String owner = store.options().get("connection");
            String grants = copy.mcp(Map.of(), "", "--grants").exits(0).out();
            assertThat(copy.mcp(Map.of(), "").exits(0).err()).contains("`query` is off", grants);
            assertThat(copy.mcp(Map.of(CopyAccess.ACCOUNT, owner), "").exits(2).err())
                    .contains("more rights", "--grants")
                    .doesNotContain(owner);

            String account = grants.replaceFirst("(?s).*?(spsync_agent_\\w+).*", "$1");
            grants.lines().forEach(grant -> store.execute(grant.replace("<password>", PASSWORD)));
            String restricted = owner.replaceFirst("//[^@]*@", "//" + account + ":" + PASSWORD + "@");
            try (Agent agent = new Agent(copy.config, Map.of(CopyAccess.ACCOUNT, restricted))) {
                assertThat(agent.rows(OPEN_RISKS)).isEqualTo(BEFORE);
                assertGuardsHold(agent);

                Invocation wrong =
                        copy.mcp(Map.of(CopyAccess.ACCOUNT, restricted.replace(PASSWORD, "wrong-Password")), "");
                assertThat(wrong.status()).isNotZero();
                assertThat(wrong.err() + agent.log()).doesNotContain("wrong-Password", PASSWORD);

                copy.edit("- Departments", "- {name: Departments, permissions: true}");
                assertThat(agent.refusal("query", Map.of("sql", "SELECT title FROM hr_departments")))
                        .contains("--grants");
            } finally {
                store.execute(
                        (kind.equals("postgres") ? "DROP OWNED BY " + account + "; " : "") + "DROP USER " + account);
            }
        }
    }

    @Test
    void searchFindsLiveItemsThatMayBeSeen() throws Exception {
        try (LoopbackServer provider = new LoopbackServer(asked -> {
                    List<String> vectors = new ArrayList<>();
                    RestJson.parse(asked.bytes())
                            .path("input")
                            .forEach(text -> vectors.add("{\"embedding\":"
                                    + (text.asText().matches("(?s).*(Steel|metal).*") ? "[1,0,0]}" : "[0,1,0]}")));
                    return Answer.of(200, "{\"data\":" + vectors + "}");
                });
                JdbcFixture store = TestPostgres.newVectorStore();
                SampleCopy copy = new SampleCopy(
                        folder,
                        SampleCopy.destination("pgvector", store)
                                + "\nembedding: {provider: ollama, model: first, endpoint: '" + provider.url()
                                + "', columns: [Title, Employee]}")) {
            copy.company.hr().list("Employees").edit(2, Values.title("Steel worker"));
            copy.run();
            copy.company.projects().get(1).list("Risks").delete(4);
            copy.run();
            try (Agent agent = new Agent(copy.config, Map.of())) {
                assertThat(agent.tools()).containsExactly("list_tables", "describe_table", "search");

                JsonNode found = agent.call("search", Map.of("text", "cost of metal", "limit", 3));
                assertThat(found.findValuesAsText("similarity")).containsExactly("1.0", "1.0", "0.0");
                assertThat(found.findValuesAsText("site").subList(0, 2)).containsExactlyInAnyOrder("Harbour", "Willow");
                assertThat(found.at("/items/0/values/title").asText()).isEqualTo("Steel prices rise");
                assertThat(found.findValuesAsText("url"))
                        .containsAll(store.query("SELECT item_url_prefix || sp_item_id FROM proj_risks r JOIN sp_lists"
                                + " USING (sp_source_id) WHERE r.title LIKE 'Steel%' AND sp_deleted_at IS NULL"));
                assertThat(found.path("warnings").toString()).contains("hr_leave_requests is not searched");
                assertThat(agent.refusal("search", Map.of("text", "metal", "table", "hr_employees")))
                        .contains("no table");
            }
            copy.edit("model: first", "model: second");
            try (Agent agent = new Agent(copy.config, Map.of())) {
                assertThat(agent.refusal("search", Map.of("text", "metal"))).contains("another model");
            }
        }
    }

    /** All that the tools tell of every table. */
    private static String everything(Agent agent) throws IOException {
        JsonNode tables = agent.call("list_tables", Map.of());
        StringBuilder all = new StringBuilder(tables.toString());
        for (String table : tables.findValuesAsText("name")) {
            JsonNode rows = agent.call("query", Map.of("sql", "SELECT * FROM " + table));
            assertThat(rows.path("truncated").asBoolean(true)).isFalse();
            all.append(rows).append(agent.call("describe_table", Map.of("table", table)));
        }
        return all.toString();
    }

    private static void assertGuardsHold(Agent agent) throws IOException {
        for (String from : List.of(
                "* FROM sp_sync_state",
                "* FROM sp_sync_issues",
                "* FROM sp_columns",
                "salary FROM hr_employees",
                "* FROM hr_employees__skills",
                "* FROM hr_employees__history",
                "* FROM hr_employees__permissions",
                "employee_value FROM hr_leave_requests",
                "employee_value FROM hr_leave_requests__history")) {
            assertThat(agent.refusal("query", Map.of("sql", "SELECT " + from))).contains("The query was refused");
        }
    }
}

package io.spsync.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.http.RestJson;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.LoopbackServer;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestPostgres;
import java.nio.file.Path;
import java.util.Collections;
import java.util.UUID;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The step Destination speaks each kind's own words, and takes what people paste. */
class DestinationFormsTest {
    @RegisterExtension
    final AppFixture desk = new AppFixture();

    @Test
    void noFormHasJargonOrTwoFieldsOfOneName() {
        Visitor visitor = desk.choose(desk.projects);
        for (Element kind : visitor.findAll("[name=kind]")) {
            visitor.press(visitor.find("#" + kind.id()));
            assertThat(visitor.findAll(".field > label:first-child"))
                    .extracting(Element::ownText)
                    .as(kind.text())
                    .doesNotHaveDuplicates()
                    .doesNotContain("Connection", "Schema or dataset");
        }
        visitor.press("pgvector")
                .findAll("[name=vectors]")
                .forEach(each -> visitor.press(visitor.find("#" + each.id())));
        visitor.press("Sign in").findAll("[name=method]").forEach(each -> visitor.press(visitor.find("#" + each.id())));
    }

    @Test
    void aSearchFormShowsItsAddressWithAnExampleAndALakeFormHasOneConnectionString() {
        Chromium browser = desk.browse(desk.choose(desk.projects)).press("Elasticsearch");

        assertThat(browser.find("#connection").getDomAttribute("type")).isEqualTo("text");
        assertThat(browser.find("#connection").getDomAttribute("placeholder")).startsWith("https://");
        assertThat(browser.text("[for=dataset_name]")).startsWith("Index prefix");
        assertThat(browser.press("Delta Lake").text("[for=connection]")).startsWith("Folder or address");
    }

    @Test
    void aTildeIsTheUsersFolderAndQuotesAreLeftOff() {
        Path file = Path.of(System.getProperty("user.home"), UUID.randomUUID() + ".db");

        Chromium browser = desk.browse(desk.choose(desk.projects));
        browser.type("#connection", "\"~/" + file.getFileName() + "\"").press("Test connection");

        assertThat(browser.text("#trial")).contains("The connection works.", file.toString());
        assertThat(file).doesNotExist();
    }

    @Test
    void aVectorStoreGetsVectors() {
        try (JdbcFixture postgres = TestPostgres.newVectorStore();
                LoopbackServer ollama = new LoopbackServer(asked -> {
                    int texts = RestJson.parse(asked.bytes()).path("input").size();
                    return Answer.of(200, "{\"data\":" + Collections.nCopies(texts, "{\"embedding\":[3,0,4]}") + "}");
                })) {
            Chromium browser = desk.browse(pgvector()
                    .fill("connection", postgres.options().get("connection"))
                    .fill("dataset_name", postgres.options().get("dataset_name"))
                    .press("Ollama"));

            browser.type("#embedding-model", "nomic").type("#embedding-endpoint", String.valueOf(ollama.url()));
            browser.press("Continue").press("Save and run").finished(1);

            assertThat(postgres.query("SELECT sp_embedding FROM sales_projects"))
                    .containsExactly("[0.6,0,0.8]");
        }
    }

    @Test
    void theTestOfPgvectorFailsWhereTheRunCouldNotHaveTheExtensionAndCreatesNone() {
        try (JdbcFixture postgres = TestPostgres.newVectorStore()) {
            String name = postgres.options().get("dataset_name");
            String server = postgres.query("SELECT host(inet_server_addr()) || ':' || inet_server_port()")
                    .get(0);
            postgres.execute("CREATE ROLE " + name + " LOGIN PASSWORD 'plain'");
            postgres.execute("CREATE DATABASE " + name + " TEMPLATE template0");
            try {
                Chromium browser = desk.browse(pgvector())
                        .type("#connection", "postgres://" + name + ":plain@" + server + "/" + name);
                assertThat(browser.press("Test connection").text("#trial")).contains("lacks the extension pgvector");

                postgres.execute("ALTER ROLE " + name + " SUPERUSER");
                assertThat(browser.press("Test connection").text("#trial")).contains("The connection works.");

                postgres.execute("ALTER ROLE " + name + " NOSUPERUSER");
                assertThat(browser.press("Continue").text()).contains("lacks the extension pgvector");
            } finally {
                postgres.execute("DROP DATABASE " + name + " WITH (FORCE)");
                postgres.execute("DROP ROLE " + name);
            }
        }
    }

    private Visitor pgvector() {
        return desk.choose(desk.projects).press("pgvector");
    }
}

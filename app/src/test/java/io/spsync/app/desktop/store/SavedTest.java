package io.spsync.app.desktop.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.app.config.Config;
import io.spsync.app.config.ConfigReader;
import io.spsync.core.Cloud;
import io.spsync.core.Secret;
import io.spsync.engine.Replication;
import io.spsync.signin.Auth;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavedTest {
    @TempDir
    Path home;

    private SavedReplications library;
    private Path file;

    @BeforeEach
    void restoreTheGoldenFile() throws IOException {
        library = new SavedReplications(home);
        file = Files.createDirectories(home.resolve("app/replications")).resolve("sales.json");
        Files.writeString(file, golden("format-1.json"));
    }

    @Test
    void aReplicationSavedInFormat1GivesTheSameConfigAndSurvivesBeingSavedAgain() throws IOException {
        SavedReplication saved = library.find("Sales & people");

        assertThat(library.export(saved)).isEqualToNormalizingNewlines(golden("format-1.yaml"));
        Config config = library.config(
                saved.settings(),
                Map.of("SPSYNC_CLIENT_SECRET", "s3cret", "SPSYNC_DESTINATION_CONNECTION", "postgres://db/x"));
        assertThat(config.auth().get())
                .isEqualTo(new Auth.ClientSecret(
                        "contoso.onmicrosoft.us", "11111111-2222-3333-4444-555555555555", new Secret("s3cret")));
        assertThat(config.cloud()).isEqualTo(Cloud.US_GOV);
        assertThat(config.replication().deletes()).isEqualTo(Replication.Deletes.SOFT);
        assertThat(config.schedule()).isNotNull();
        assertThat(file).hasContent(golden("format-1.json"));
        library.write(saved);
        assertThat(library.read("sales")).isEqualTo(saved);
    }

    @Test
    void aSearchServiceOfFormat1KeepsItsStateFile() throws IOException {
        Files.writeString(
                file,
                golden("format-1.json")
                        .replace("postgres", "azure_ai_search")
                        .replace("dataset_name", "api_version")
                        .replace("true", "false"));
        SavedReplication saved = library.read("sales");
        assertThat(library.export(saved))
                .contains(
                        "state:\n  kind: sqlite",
                        library.copies().resolve("sales.state.db").toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "it's", "${HOME}", "$${X}", "a: b", "a, b", "#1", "No", "007", "- x", "*", "C:\\new", "!t", "人事 😀",
                "[x]"
            })
    void anyNameComesThroughTheYamlAsItWas(String name) {
        SavedReplication golden = library.read("sales");
        SiteEntry site =
                golden.sites().get(0).withLists(List.of(ListEntry.named(name).withExcluded(List.of(name))));
        library.write(SavedReplication.unsaved(
                "sales", name + "\nx: y", SiteEntry.put(golden.settings(), List.of(site)), Titles.NONE));
        SavedReplication saved = library.read("sales");
        assertThat(saved.settings().variables()).isEqualTo(golden.settings().variables());
        Replication.ListRule list = ConfigReader.parse(library.export(saved), file, Map.of())
                .replication()
                .sites()
                .get(0)
                .lists()
                .get(0);
        assertThat(list.name()).isEqualTo(name);
        assertThat(list.settings().excludeColumns()).containsExactly(name);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{\"format\": 3} | newer release", "{\"format\": 1} | damaged", "{\"form | damaged", "'' | damaged"
            })
    void aFileThatCannotBeReadIsLeftAloneAndKeepsItsName(String text, String problem) throws IOException {
        Files.writeString(file, text);

        assertThatThrownBy(() -> library.read("sales")).hasMessageContaining(problem);
        assertThat(library.freeId("Sales")).isEqualTo("sales-2");
        assertThat(file).hasContent(text);
    }

    @ParameterizedTest
    @CsvSource({"Café / Orders!, cafe-orders", "../.., sharepoint", "人事, sharepoint", "CON, con-2", "ISSUES, issues"})
    void anIdIsSafeAsAFileName(String title, String id) {
        assertThat(library.freeId(title)).isEqualTo(id);
    }

    private static String golden(String name) throws IOException {
        try (InputStream in = SavedTest.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}

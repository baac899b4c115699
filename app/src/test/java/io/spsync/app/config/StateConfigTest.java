package io.spsync.app.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.EntraTokens;
import io.spsync.core.destination.Destination;
import io.spsync.testkit.store.Samples;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateConfigTest {
    private static final String BASE = "auth: {method: token, token: t}\nsites: [x.sharepoint.com]\n";

    /** Opening the destination calls nothing. */
    private static final String SEARCH =
            BASE + "destination: {kind: azure_ai_search, connection: 'http://127.0.0.1:25899', api_key: k}\n";

    private static final Map<String, String> IN_AZURE = Map.of("SPSYNC_HOST", "azure");

    @TempDir
    Path folder;

    private DestinationChoice read(String text, Map<String, String> environment) {
        return ConfigReader.parse(text, folder.resolve("hr.yaml"), environment)
                .destination()
                .get();
    }

    @Test
    void theStateIsBesideTheConfigUnlessItIsNamed() {
        DestinationChoice beside = read(SEARCH, Map.of());
        beside.open(true, EntraTokens.NONE).close();
        assertThat(folder).isEmptyDirectory();
        try (Destination destination = beside.open(false, EntraTokens.NONE)) {
            Samples.saveState(destination, "k", 0, "v");
        }
        assertThat(folder.resolve("hr.state.db")).isRegularFile();

        DestinationChoice named = read(SEARCH + "state: {kind: sqlite, connection: other.db}", IN_AZURE);
        try (Destination destination = named.open(false, EntraTokens.NONE)) {
            assertThat(destination.location()).contains("other.db");
            assertThat(destination.state("")).isEmpty();
        }
    }

    @Test
    void aStateThatCannotServeIsRefused() {
        assertThatThrownBy(() -> read(SEARCH, IN_AZURE)).hasMessageContaining("SPSYNC_HOST=azure");
        assertThatThrownBy(() -> read(SEARCH + "state: {kind: azure_ai_search}", Map.of()))
                .hasMessageContainingAll("cannot hold", "postgres");
        assertThatThrownBy(() -> read(BASE + "state: {kind: sqlite}", Map.of()))
                .hasMessageContaining("keeps its own state");
    }
}

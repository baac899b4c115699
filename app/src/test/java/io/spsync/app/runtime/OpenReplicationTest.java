package io.spsync.app.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.app.config.ConfigReader;
import io.spsync.engine.Engine;
import io.spsync.engine.ListName;
import io.spsync.engine.Listener;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.sync.Rig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenReplicationTest {
    private final Rig rig = new Rig(new MemoryStore());
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final Listener log = new Listener() {
        @Override
        public void warned(ListName list, String warning) {
            warnings.add(warning);
        }
    };

    /** The certificate's file is missing, so the sign-in stops before it sends anything. */
    @Test
    void aFailedSignInWithdrawsOverduePermissionsOnlyWhenItWasToWrite(@TempDir Path folder) {
        try (rig) {
            rig.site().addList("Projects").generate(2, id -> Values.title("P" + id));
            String refused =
                    "method: certificate, tenant_id: contoso.com, certificate: gone.pem, client_id: " + new UUID(1, 1);
            RunReport first = open(folder, "method: token, token: " + SandboxServer.TOKEN)
                    .write(log, engine -> engine.run(RunOptions.DEFAULT));
            assertThat(first.lists()).singleElement().matches(list -> list.failure() == null);
            rig.time().clock().advance(Duration.ofDays(10));
            warnings.clear();

            assertThatThrownBy(() -> open(folder, refused).read(log, Engine::describe))
                    .hasMessageContaining("gone.pem");
            assertThat(warnings).isEmpty();

            assertThatThrownBy(() -> open(folder, refused).write(log, Engine::describe))
                    .hasMessageContaining("gone.pem");
            assertThat(warnings).singleElement().asString().contains("2 items of sales_projects went unconfirmed");
        }
    }

    private OpenReplication open(Path folder, String auth) {
        Map<String, String> environment = Map.of("SPSYNC_HOME", folder.toString());
        String text = "auth: {%s}\ngraph_url: %s\nsites: ['%s']\ndefaults: {permissions: true}"
                .formatted(auth, rig.server().graphUrl(), rig.site().url());
        return new Host(environment, rig.time(), Authenticator.entraId(environment), null)
                .open(ConfigReader.parse(text, folder.resolve("r.yaml"), environment));
    }
}

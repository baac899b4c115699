package io.spsync.app.cli;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.app.output.Terminal;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.LoopbackServer;
import io.spsync.testkit.sync.FakeTime;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataverseSignInTest {
    /** The certificate is broken, so the sign-in stops before it sends anything. */
    @Test
    void readingAndWritingBothTurnToTheReplicationsSignIn(@TempDir Path folder) throws IOException {
        try (LoopbackServer environment = new LoopbackServer(asked -> Answer.of(401, ""))) {
            Files.writeString(folder.resolve("broken.pem"), "no certificate");
            Path file = Files.writeString(folder.resolve("replication.yaml"), """
                    auth:
                      method: certificate
                      tenant_id: contoso.onmicrosoft.com
                      client_id: 0a1b2c3d-1111-2222-3333-444455556666
                      certificate: broken.pem
                    sites: [https://contoso.sharepoint.com/sites/sales]
                    destination: {kind: dataverse, connection: "%s", publisher_prefix: acme}
                    """.formatted(environment.url()));
            PrintWriter unread = new PrintWriter(new StringWriter());
            CommandContext context = new CommandContext(
                    new Terminal(new StringReader(""), unread, unread, false, false),
                    Map.of("SPSYNC_HOME", folder.toString()),
                    new FakeTime());
            OpenReplication replication = context.host().open(context.config(file));

            assertThatThrownBy(replication::openToRead).hasMessageContaining("broken.pem");
            assertThatThrownBy(replication::openToWrite).hasMessageContaining("broken.pem");
        }
    }
}

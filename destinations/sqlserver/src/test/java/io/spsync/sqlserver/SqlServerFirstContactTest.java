package io.spsync.sqlserver;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.openWith;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Comments;
import io.spsync.core.destination.Destination;
import io.spsync.sqlserver.standin.StandIn;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.sync.FakeTime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a real server does that a fresh, local one does not: pauses, failovers, triggers and Windows sign-in. */
class SqlServerFirstContactTest {
    private final StandIn server = new StandIn();

    @AutoClose
    private final JdbcFixture store = TestSqlServer.on(server);

    private final FakeTime time = new FakeTime();
    private final SqlServerConnector connector = new SqlServerConnector(
            new SqlServerAddress(TestSqlServer.settings(store.options().get("connection") + ";Connect Timeout=2")),
            time);

    SqlServerFirstContactTest() throws IOException, SQLException {}

    @ParameterizedTest
    @ValueSource(ints = {StandIn.SILENCE, 615, 922, 926, 9001})
    void aDatabaseThatIsResumingOrFailingOverIsWaitedFor(int error) throws SQLException {
        refuseSignIn(error);

        connector.connect().close();

        assertThat(time.sleeps()).isNotEmpty();
    }

    @Test
    void aDatabaseThatCannotBeOpenedIsWaitedForOnlyIfItWasOpenBefore() throws SQLException {
        server.failNext(StandIn.SIGN_IN, 4060);
        assertThatThrownBy(connector::connect).isInstanceOf(SQLException.class);
        connector.connect().close();

        server.failNext(StandIn.SIGN_IN, 4060);
        connector.connect().close();

        assertThat(time.sleeps()).hasSize(1);
    }

    @Test
    void anUnknownErrorIsQuotedWhereItCannotHoldARow() {
        refuseSignIn(17892);
        assertThat(failure(ErrorCode.DESTINATION_REFUSED, store::open))
                .hasMessageContainingAll("refused the connection", "error 17892: Staged")
                .hasMessageNotContaining("Undo");

        Destination destination = store.open();
        server.failNext("CREATE TABLE", 3609);
        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.evolve(ITEMS)))
                .hasMessageContaining("error 3609: Staged");
    }

    @Test
    void anErrorThatEndsTheConnectionIsTransient() {
        Destination destination = openWith(store, ITEMS);
        server.failNext("SELECT", StandIn.FATAL);

        assertThat(failure(ErrorCode.DESTINATION_UNAVAILABLE, () -> destination.describe("items")))
                .hasMessageNotContaining("confidential");
    }

    @Test
    void anEmptyCommentIsReplacedAndNotAddedAgain() {
        Comments comments = openWith(store, ITEMS).comments().orElseThrow();
        comments.put("items", "Items", Map.of("title", "Title"));
        comments.put("items", "", Map.of("title", ""));
        server.heard().clear();

        comments.put("items", "Things", Map.of("title", "Name"));

        assertThat(server.heard()).noneMatch(sql -> sql.contains("sp_addextendedproperty"));
        assertThat(store.comments("items").values()).contains("Things", "Name");
    }

    @Test
    void windowsSignsInThroughJavaUnlessMicrosoftsDllIsThere(@TempDir Path folder) throws IOException {
        Properties system = new Properties();
        system.putAll(Map.of("os.name", "Windows 11", "java.library.path", folder.toString()));
        assertThat(integrated(system))
                .containsEntry("authenticationScheme", "JavaKerberos")
                .containsEntry("useDefaultGSSCredential", "true");
        assertThat(system).containsEntry("sun.security.jgss.native", "true");

        Files.createFile(folder.resolve("mssql-jdbc_auth-13.6.2.x64.dll"));
        assertThat(integrated(system))
                .containsEntry("authenticationScheme", "NativeAuthentication")
                .doesNotContainKey("useDefaultGSSCredential");
    }

    /** Twice, since the driver may try once more by itself. */
    private void refuseSignIn(int error) {
        server.failNext(StandIn.SIGN_IN, error);
        server.failNext(StandIn.SIGN_IN, error);
    }

    private static Properties integrated(Properties system) {
        Properties driver = new Properties();
        new SqlServerSignIn(SqlServerConnectionString.parse("Integrated Security=SSPI"), system).addTo(driver);
        return driver;
    }
}

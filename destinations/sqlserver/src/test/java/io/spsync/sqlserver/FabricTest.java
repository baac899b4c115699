package io.spsync.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.Credential;
import io.spsync.core.EntraTokens;
import io.spsync.core.Secret;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Endpoint;
import io.spsync.sandbox.Values;
import io.spsync.sqlserver.standin.StandIn;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.sync.Rig;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A SQL database in Fabric. Its addresses are only read here, and never connected to. */
class FabricTest {
    private static final String HOST = "abc-xyz.database.fabric.microsoft.com";
    private static final int SQL_DATABASE_IN_FABRIC = 12;
    private static final int WAREHOUSE = 11;

    private static SqlServerAddress address(String connection) {
        EntraTokens tokens = service -> Credential.fixed(new Secret("token for " + service), "app");
        return new SqlServerAddress(
                new DestinationSettings(Map.of("connection", connection), Path.of(""), false, tokens));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Data Source=%s,1433;Initial Catalog=copy-1f2e;Multiple Active Result Sets=False;Connect Timeout=30;Encrypt=True;Trust Server Certificate=False;Authentication=Active Directory Interactive",
                "jdbc:sqlserver://%s:1433;database={copy-1f2e};encrypt=true;trustServerCertificate=false;authentication=ActiveDirectoryInteractive",
                "Driver={ODBC Driver 18 for SQL Server};Server=%s,1433;Database={copy-1f2e};Uid=ana@contoso.com;Encrypt=yes;TrustServerCertificate=no;Authentication=ActiveDirectoryInteractive",
                "Server=tcp:%s;Database=copy-1f2e"
            })
    void aStringAsFabricShowsItSignsInAsTheReplication(String form) {
        SqlServerAddress address = address(form.formatted(HOST));

        assertThat(address.driverSettings())
                .containsEntry("accessToken", "token for AZURE_SQL")
                .containsEntry("encrypt", "true")
                .doesNotContainKeys("user", "authentication");
        assertThat(address.endpoint("dbo")).isEqualTo(Endpoint.of(HOST, "copy-1f2e", "dbo"));
    }

    @Test
    void anIdentityThatTheStringNamesIsKept() {
        assertThat(address("Server=" + HOST + ";Database=d;Authentication=ActiveDirectoryServicePrincipal;UID=id;PWD=s")
                        .driverSettings())
                .containsEntry("authentication", "ActiveDirectoryServicePrincipal")
                .doesNotContainKey("accessToken");
    }

    @Test
    void aSqlLoginAndAWarehouseAreRefusedBeforeConnecting() {
        assertThatThrownBy(() -> address("Server=" + HOST + ";Database=d;UID=sa;PWD=p"))
                .hasMessageContaining("no SQL logins");
        assertThatThrownBy(() -> address("Server=abc.datawarehouse.fabric.microsoft.com;Database=d"))
                .hasMessageContainingAll("Fabric warehouse", "kind: delta");
    }

    @Test
    void itsEditionHoldsACopyAndAWarehousesDoesNot() throws IOException, SQLException {
        StandIn server = new StandIn();
        try (JdbcFixture store = TestSqlServer.on(server);
                Rig rig = new Rig(store)) {
            rig.site().addList("Projects").add(Values.title("Bridge"));
            server.poseAs(12, WAREHOUSE);
            assertThatThrownBy(store::open).hasMessageContaining("a SQL database in Fabric");

            server.poseAs(12, SQL_DATABASE_IN_FABRIC);
            rig.run();

            assertThat(rig.row("sales_projects", 1).text("title")).isEqualTo("Bridge");
            assertThat(new SqlServerFactory()
                            .endpoint(TestSqlServer.settings(store.options().get("connection"))))
                    .contains(Endpoint.of(
                            server.address().replaceAll(".*?(127[\\d.]+|localhost)[,:](\\d+).*", "$1,$2"),
                            "reports",
                            "dbo"));
        }
    }
}

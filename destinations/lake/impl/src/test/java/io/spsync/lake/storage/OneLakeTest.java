package io.spsync.lake.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.source.SiteGroup;
import io.spsync.engine.ListSettings;
import io.spsync.engine.ListStatus;
import io.spsync.engine.Replication;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.lake.delta.DeltaUser;
import io.spsync.lake.table.PythonReader;
import io.spsync.lake.table.RangedFixture;
import io.spsync.sandbox.SampleCompany;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Rig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Fabric's own addresses are only parsed here. Requests go to a fake on loopback. */
class OneLakeTest {
    private static final String WORKSPACE_ID = "aaaaaaaa-0000-1111-2222-bbbbbbbbbbbb";
    private static final String ITEM_ID = "cccccccc-3333-4444-5555-dddddddddddd";
    private static final String LAKEHOUSE = FakeOneLake.WORKSPACE + "/" + FakeOneLake.LAKEHOUSE;

    @AutoClose
    private final FakeOneLake fabric = new FakeOneLake();

    OneLakeTest() throws IOException {}

    private static String withIds(String text) {
        return text.replace("WS", WORKSPACE_ID).replace("ITEM", ITEM_ID);
    }

    private static DestinationSettings settings(String connection, String key, String value) {
        return new DestinationSettings(Map.of("connection", connection, key, value), Path.of(""), true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            abfss://WS@onelake.dfs.fabric.microsoft.com/ITEM/Tables                         | onelake        | WS       | ITEM/Tables/
            https://onelake.dfs.fabric.microsoft.com/WS/ITEM/Tables/                        | onelake        | WS       | ITEM/Tables/
            abfss://My_Space@onelake.dfs.fabric.microsoft.com/Copy.Lakehouse/Files/lake     | onelake        | My_Space | Copy.Lakehouse/Files/lake/
            abfs://My Space@onelake.dfs.fabric.microsoft.com/Copy.lakehouse/tables          | onelake        | My Space | Copy.lakehouse/Tables/
            https://OneLake.blob.fabric.microsoft.com/My%20Space/Copy.Lakehouse             | onelake        | My Space | Copy.Lakehouse/Tables/
            https://westus-onelake.dfs.fabric.microsoft.com/WS/ITEM                         | westus-onelake | WS       | ITEM/Tables/
            https://api.onelake.fabric.microsoft.com/WS/ITEM/Tables                         | onelake        | WS       | ITEM/Tables/
            https://westus-api.onelake.fabric.microsoft.com/WS/ITEM/Tables                  | westus-onelake | WS       | ITEM/Tables/
            https://aaaa0000.zaa.dfs.fabric.microsoft.com/WS/ITEM/Tables                    | aaaa0000.zaa   | WS       | ITEM/Tables/
            https://app.fabric.microsoft.com/groups/WS/lakehouses/ITEM?experience=power-bi  | onelake        | WS       | ITEM/Tables/
            https://app.powerbi.com/groups/WS/lakehouses/ITEM                               | onelake        | WS       | ITEM/Tables/
            """)
    void readsEachFormThatFabricShows(String form, String host, String workspace, String folder) {
        AzureAddress address = OneLakeAddress.of(withIds(form), settings("", "dataset_name", "dbo"))
                .orElseThrow();

        assertThat(address)
                .isEqualTo(new AzureAddress(
                        "onelake",
                        "https://" + host + ".blob.fabric.microsoft.com",
                        withIds(workspace),
                        withIds(folder) + "dbo/",
                        null,
                        null));
        assertThat(address.uri()).isEqualTo("abfss://" + withIds(workspace) + "@" + host + ".dfs.fabric.microsoft.com");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://onelake.dfs.fabric.microsoft.com/Space                          | dataset_name | names no workspace and lakehouse
            https://onelake.dfs.fabric.microsoft.com/Space/Copy/Tables              | dataset_name | does not end in .Lakehouse
            https://onelake.dfs.fabric.microsoft.com/Space/Copy.Warehouse/Tables    | dataset_name | does not end in .Lakehouse
            https://onelake.dfs.fabric.microsoft.com/Space/ITEM/Tables              | dataset_name | mixes an id with a name
            https://onelake.dfs.fabric.microsoft.com/WS/ITEM/mine                   | dataset_name | not under the lakehouse's Tables or Files
            https://onelake.dfs.fabric.microsoft.com/WS/ITEM/Tables/../..           | dataset_name | ends in a dot
            https://app.fabric.microsoft.com/groups/me/lakehouses/ITEM              | dataset_name | copy its ABFS path
            https://onelake.dfs.fabric.microsoft.com/WS/ITEM/Tables?sig=hush        | dataset_name | with Entra ID
            https://onelake.dfs.fabric.microsoft.com/WS/ITEM/Tables                 | account_key  | with Entra ID
            https://onelake.dfs.fabric.microsoft.com.invalid/WS/ITEM/Tables         | dataset_name | not the address of an Azure
            """)
    void refusesWhatCannotBeALakehousesFolder(String form, String key, String problem) {
        assertThatThrownBy(() -> Storages.open(settings(withIds(form), key, "hush")))
                .hasMessageContaining(problem)
                .hasMessageNotContaining("hush");
    }

    @Test
    void anotherReaderReadsTheSampleCompanyFromALakehouse() {
        PythonReader python = new PythonReader("deltalake");
        try (RangedFixture store = DeltaUser.fixture(fabric.storage(LAKEHOUSE));
                Rig rig = new Rig(store)) {
            SampleCompany company = rig.useSampleCompany();
            SiteGroup projects =
                    SiteGroup.matching("https://" + company.tenant().host() + "/sites/proj-*");
            rig.use(new Replication(
                    "default",
                    List.of(SiteRule.of(company.hr().url()), SiteRule.of(projects, "proj")),
                    ListSettings.NONE,
                    Replication.Deletes.SOFT));
            rig.run();

            assertThat(fabric.files())
                    .contains("Copy.Lakehouse/Tables/proj_risks/_delta_log/00000000000000000000.json");
            python.assertReadsAll(store, store.place().folder().toString());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSecondRunGoesOnFromTheFirstHoweverOneLakeLists(boolean unlikeAzure) {
        fabric.listsUnlikeAzure = unlikeAzure;
        try (RangedFixture store = DeltaUser.fixture(fabric.storage(LAKEHOUSE + "/Tables/dbo"));
                Rig rig = new Rig(store)) {
            SpList list = rig.site().addList("Projects").generate(3, id -> Values.title("Item " + id));
            rig.run();
            list.edit(2, Values.title("Edited"));
            list.delete(3);
            rig.run();

            assertThat(rig.status())
                    .singleElement()
                    .extracting(ListStatus::rows)
                    .isEqualTo(2L);
            assertThat(rig.row("sales_projects", 2).text("title")).isEqualTo("Edited");
            rig.assertVerifies();
        }
    }

    @Test
    void aMissingWorkspaceIsNeverCreatedAndEachRefusalHasFabricsRemedy() {
        assertRefused("Typo/Copy.Lakehouse", "SPSync creates neither");
        fabric.ignoresConditions = true;
        assertRefused(LAKEHOUSE, "ignores If-None-Match");
        fabric.isMember = false;
        assertRefused(LAKEHOUSE, "Contributor in the workspace");
    }

    private void assertRefused(String path, String words) {
        try (TestStorage place = fabric.storage(path)) {
            assertThatThrownBy(() -> place.storage().create("file", new byte[1]))
                    .hasMessageContaining(words);
        }
    }
}

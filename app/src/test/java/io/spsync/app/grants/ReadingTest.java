package io.spsync.app.grants;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Cloud;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReadingTest {
    @Test
    void historyAndPermissionsAreToldWhereTheyAreOn() {
        ListSettings on = new ListSettings(null, List.of(), List.of("Iban"), Map.of(), null, false, true, true);
        Replication.SiteRule site = Replication.SiteRule.of("https://x.sharepoint.com");
        AccessSummary reading = new AccessSummary(new Replication("n", List.of(site), on, Replication.Deletes.SOFT));
        assertThat(reading.whatIsRead()).contains("All, except Iban | no | yes | yes |", "never as everybody");
        assertThat(reading.calls(Cloud.GLOBAL.graph())).contains("/versions", "/permissions");
        assertThat(reading.whatStays()).contains("Managed metadata").doesNotContain("Earlier versions");
    }
}

package io.spsync.app.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.SyncException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RetentionPeriodTest {
    private static Config read(String period) {
        return ConfigReader.parse(
                "auth: {method: token, token: x}\nsites: [https://contoso.sharepoint.com/sites/hr]\npurge_deleted_after: "
                        + period + "\n",
                Path.of("replication.yaml"),
                Map.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"90d", "90D", "90 days"})
    void daysAreRead(String period) {
        assertThat(read(period).replication().purgeDeletedAfter()).isEqualTo(Duration.ofDays(90));
    }

    @ParameterizedTest
    @ValueSource(strings = {"90", "90m", "3mo", "0d", "-1d", "1.5d", "12h", "1d12h", "true", "9999999999999999999999d"})
    void anythingElseIsRefused(String period) {
        assertThatThrownBy(() -> read(period))
                .isInstanceOf(SyncException.class)
                .hasMessageContainingAll("purge_deleted_after cannot be", "such as 90d");
    }
}

package io.spsync.clickhouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.testkit.store.Samples;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClickHouseAddressTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://ana:p@ss@x.aws.clickhouse.cloud:8443/reports | https://x.aws.clickhouse.cloud:8443
            https://ana:p%40ss@x.aws.clickhouse.cloud/reports | https://x.aws.clickhouse.cloud:8443
            https://ana:p%40ss@proxy.example.com?database=reports | https://proxy.example.com:443
            http://ana:p%40ss@h/reports | http://h:8123
            http://ana:p%40ss@h:9000/reports | http://h:9000
            clickhouse://ana:p%40ss@h:9000/reports?secure=false | http://h:8123
            clickhouse://ana:p%40ss@localhost:9000/reports | http://localhost:8123
            clickhouse+native://ana:p%40ss@h:9440/reports | https://h:8443
            clickhouse+http://ana:p%40ss@h/reports?protocol=https | https://h:8443
            clickhousedb://ana:p%40ss@h:8124/reports?secure=true | https://h:8124
            clickhouses://ana:p%40ss@h/reports | https://h:8443
            jdbc:clickhouse://h:8443/reports?user=ana&password=p@ss&ssl=true&compress=0 | https://h:8443
            jdbc:ch:https://h:8124/reports?user=ana&password=p@ss | https://h:8124
            jdbc:ch://h/reports?user=ana&password=p@ss&sslmode=strict | https://h:8443
            Host=h;Protocol=https;Port=8443;Username=ana;Password=p@ss;Database=reports | https://h:8443
            """)
    void whatProvidersShowLeadsToTheHttpInterfaceWithTlsWhereAsked(String pasted, String origin) {
        ClickHouseAddress address = ClickHouseAddress.parse(pasted);

        assertThat(address.origin()).isEqualTo(origin);
        assertThat(List.of(address.user(), address.password().reveal(), address.database()))
                .containsExactly("ana", "p@ss", "reports");
    }

    @Test
    void aPasswordCrossesTheNetworkInTheClearOnlyWhereTheStringSaysSo() {
        assertThat(Samples.failure(
                        ErrorCode.CONFIG, () -> ClickHouseAddress.parse("clickhouse://ana:hunter2@h:9000/d")))
                .hasMessageContaining("secure=true")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aSettingThatWouldHaveNoEffectIsRefused() {
        assertThat(Samples.failure(
                        ErrorCode.CONFIG, () -> ClickHouseAddress.parse("https://ana:hunter2@h?sslrootcert=ca.pem")))
                .hasMessageContaining("unknown parameter")
                .hasMessageNotContaining("hunter2");
    }
}

package io.spsync.graph.items;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExactZonesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (UTC-08:00) Pacific Time (US and Canada) | America/Los_Angeles
            (UTC-05:00) Eastern Time (US & Canada) | America/New_York
            (UTC-07:00) Arizona | America/Phoenix
            (UTC) Dublin, Edinburgh, Lisbon, London | Europe/London
            (UTC) Coordinated Universal Time | UTC
            (UTC+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna | Europe/Amsterdam
            (UTC+05:30) Chennai, Kolkata, Mumbai, New Delhi | Asia/Kolkata
            (UTC+10:00) Canberra, Melbourne, Sydney | Australia/Canberra
            (UTC-11:00) Coordinated Universal Time-11 | none
            (UTC+01:00) | none
            """)
    void aDescriptionGivesAZoneOnlyIfItSettlesSummerTime(String description, String zone) {
        assertThat(ExactZones.of(description, Instant.parse("2026-01-01T00:00:00Z"))
                        .map(ZoneId::getId)
                        .orElse("none"))
                .isEqualTo(zone);
    }
}

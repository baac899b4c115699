package io.spsync.graph.items;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.source.Value;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
    private static final LocalDate FIRST = LocalDate.of(2026, 1, 1);

    @Test
    void everyDayOfAYearComesBackInEveryZone() {
        for (String name : ZoneId.getAvailableZoneIds()) {
            ZoneId zone = ZoneId.of(name);
            List<LocalDate> wrong = year().filter(day -> !day.equals(Dates.dayIn(zone, midnight(day, zone))))
                    .toList();

            assertThat(wrong).as(name).isEmpty();
        }
    }

    @Test
    void aBareDateNeedsNoZone() {
        assertThat(Dates.dateOnly("2026-01-01")).isEqualTo(new Value.Day(FIRST));
    }

    @Test
    void aMidnightTellsItsOwnOffsetExceptNearTheDateLine() {
        for (String name : ZoneId.getAvailableZoneIds()) {
            ZoneId zone = ZoneId.of(name);
            Instant midnight = midnight(FIRST, zone);
            int offset = zone.getRules().getOffset(midnight).getTotalSeconds();
            // SharePoint has no zone at +14.
            switch (offset / 60) {
                case -720, -660, 720, 780 ->
                    assertThat(Midnights.evidentOffset(midnight)).as(name).isEmpty();
                case 840 -> {}
                default ->
                    assertThat(Midnights.evidentOffset(midnight)).as(name).hasValue(offset);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (UTC+12:00) Auckland, Wellington         | 2026-06-14T12:00:00Z | 2026-06-15
            (UTC+09:00) Osaka, Sapporo, Tokyo        | 2026-06-14T14:00:00Z | 2026-06-14
            (UTC-08:00) Pacific Time (US and Canada) | 2026-06-14T07:00:00Z | 2026-06-14
            (UTC-08:00) Pacific Time (US and Canada) | 2026-06-14T00:00:00Z | 2026-06-13
            (UTC-08:00) Pacific Time (US and Canada) | 2026-06-14T07:30:00Z |
            (UTC-11:00) Coordinated Universal Time-11 | 2026-01-14T11:00:00Z | 2026-01-14
            (UTC+13:00) Samoa                        | 2026-01-14T11:00:00Z | 2026-01-15
            (UTC) Dublin, Edinburgh, Lisbon, London  | 2026-06-14T23:00:00Z | 2026-06-15
            +12:00                                   | 2026-01-14T11:00:00Z | 2026-01-15
            UTC+11                                   | 2026-01-14T12:00:00Z | 2026-01-14
            Pacific/Kiritimati                       | 2026-01-14T10:00:00Z | 2026-01-15
            """)
    void aSitesZoneIsUnderstoodInAnyWording(String wording, Instant sent, @Nullable LocalDate day) {
        assertThat(SiteZone.parse(wording, sent).orElseThrow().day(sent)).isEqualTo(day);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "4", "Pacific Standard Time", "(UTC+99:00) Nowhere", "Mars/Olympus"})
    void aWordingWithoutAnOffsetIsNoZone(String wording) {
        assertThat(SiteZone.parse(wording, Instant.EPOCH)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "Europe/Berlin,1975-07-14T22:00:00Z,1975-07-15",
        "Europe/Berlin,1975-07-14T23:00:00Z,1975-07-15",
        "America/Chicago,1990-03-20T05:00:00Z,1990-03-20",
        "Europe/Berlin,2020-01-14T22:00:00Z,2020-01-14"
    })
    void anOldDateIsMidnightUnderTheRulesOfThenOrOfNow(ZoneId zone, String text, LocalDate day) {
        assertThat(Dates.dayIn(zone, Instant.parse(text))).isEqualTo(day);
    }

    @Property(seed = "1", tries = 500)
    void timestampsAreReadInEveryIsoForm(
            @ForAll @LongRange(min = -62_135_510_400L, max = 253_402_200_000L) long second) {
        Instant instant = Instant.ofEpochSecond(second);

        assertThat(Dates.instant(instant.toString())).isEqualTo(instant);
        assertThat(Dates.instant(instant.toString().replace("Z", "").replace('T', ' ')))
                .isEqualTo(instant);
        assertThat(Dates.instant(instant.toString().replace("Z", ".0030000Z"))).isEqualTo(instant.plusMillis(3));
        assertThat(Dates.instant(instant.atOffset(ZoneOffset.ofHours(-8)).toString()))
                .isEqualTo(instant);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "tomorrow", "03/04/2026", "2026-02-30T00:00:00Z", "2026-13-01", "+999999999-12-31T23:00:00Z"
            })
    void whatIsNoDateIsNull(String text) {
        assertThat(Dates.dateOnly(text)).isNull();
    }

    private static Stream<LocalDate> year() {
        return FIRST.datesUntil(FIRST.plusYears(1));
    }

    private static Instant midnight(LocalDate day, ZoneId zone) {
        return day.atStartOfDay(zone).toInstant();
    }
}

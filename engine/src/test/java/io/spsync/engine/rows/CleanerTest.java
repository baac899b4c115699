package io.spsync.engine.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Capabilities;
import io.spsync.engine.naming.Texts;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CleanerTest {
    private final List<String> reasons = new ArrayList<>();

    private ValueFitter cleaner(boolean exactDecimals) {
        return new ValueFitter(
                new Capabilities.ValueRules(LocalDate.of(1900, 1, 1), LocalDate.of(2299, 12, 31), exactDecimals),
                (raw, reason) -> reasons.add(reason));
    }

    @ParameterizedTest
    @CsvSource({
        "0.30000000000000004, true, 0.3000, false",
        "1.23456, true, 1.2346, true",
        "999999999999999.9999, true, 999999999999999.9999, false",
        "999999999999999.99999, true, , true",
        "1e999999999, true, , true",
        "1e-999999999, true, 0.0000, false",
        "123456789012345.6789, false, 123456789012345.6700, true"
    })
    void moneyIsKeptToFourPlacesAndALostDigitIsAnIssue(
            BigDecimal amount, boolean exact, BigDecimal kept, boolean issue) {
        assertThat(cleaner(exact).money(amount)).isEqualTo(kept);
        assertThat(reasons).hasSize(issue ? 1 : 0);
    }

    @Test
    void aDateBeyondTheStoresRangeIsNullWithAnIssue() {
        assertThat(cleaner(true).day(LocalDate.of(2299, 12, 31))).isNotNull();
        assertThat(cleaner(true).day(LocalDate.of(2300, 1, 1))).isNull();
        assertThat(cleaner(true).moment(Instant.parse("1899-12-31T23:59:59Z"))).isNull();
        assertThat(reasons).hasSize(2).allMatch(reason -> reason.contains("1900-01-01 to 2299-12-31"));
    }

    @Test
    void onlyARealNulEscapeInJsonIsReplaced() {
        assertThat(cleaner(true).json("[\"\\u0000\",\"\\\\u0000\"]")).isEqualTo("[\"\uFFFD\",\"\\\\u0000\"]");
    }

    @Property(seed = "20261225", tries = 300)
    void cleanedTextSurvivesUtf8(@ForAll("texts") String text) {
        String cleaned = Texts.clean(text);
        assertThat(new String(cleaned.getBytes(UTF_8), UTF_8))
                .isEqualTo(cleaned)
                .hasSameSizeAs(text)
                .doesNotContain("\0");
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of("a", "\0", "\uD83D", "\uDE80", "é")
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts));
    }
}

package io.spsync.graph.items;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            12.5000000000000 | 12.5
            1.5E+20          | 150000000000000000000
            $12.50           | 12.5
            ($1,234.50)      | -1234.5
            -£1,234,567      | -1234567
            1.234,50 €       | 1234.5
            1 234,50 zł      | 1234.5
            CHF 1’234.50     | 1234.5
            ₹12,34,567.00    | 1234567
            25.5%            | 0.255
            0,125            | 0.125
            """)
    void displayedNumbersAreReadInAnyLocale(String text, BigDecimal number) {
        assertThat(Numbers.displayed(text)).isEqualByComparingTo(number);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,234",
                "1.234",
                "$1.234",
                "#DIV/0!",
                "NaN",
                "Infinity",
                "",
                "-",
                "1,2,3",
                "1.2.3,4,5",
                "2026-03-15",
                "1e99999",
                "0x1F"
            })
    void whatIsNoNumberOrCouldBeTwoIsNull(String text) {
        assertThat(Numbers.displayed(text)).isNull();
    }

    @Property(seed = "1", tries = 2000)
    void anAmountInAnyCurrencyIsReadRightOrNotAtAll(
            @ForAll @LongRange(min = -9_999_999_999_999L, max = 9_999_999_999_999L) long cents,
            @ForAll("locales") Locale locale) {
        BigDecimal amount = BigDecimal.valueOf(cents, 2);
        NumberFormat format = NumberFormat.getCurrencyInstance(locale);
        format.setMinimumFractionDigits(2);
        format.setMaximumFractionDigits(2);

        assertThat(Numbers.displayed(format.format(amount)))
                .satisfiesAnyOf(
                        read -> assertThat(read).isNull(),
                        read -> assertThat(read).isEqualByComparingTo(amount));
    }

    @Property(seed = "2", tries = 300)
    void rawNumbersLoseNoDigit(@ForAll long digits, @ForAll byte scale) {
        BigDecimal number = BigDecimal.valueOf(digits, scale);

        assertThat(Numbers.raw(number.toString())).isEqualTo(number);
        assertThat(Numbers.displayed(number.toPlainString(), '.', ",")).isEqualByComparingTo(number);
    }

    @Provide
    Arbitrary<Locale> locales() {
        return Arbitraries.of(Stream.of(Locale.getAvailableLocales())
                .filter(locale -> !locale.getCountry().isEmpty())
                .sorted(Comparator.comparing(Locale::toLanguageTag))
                .toList());
    }
}

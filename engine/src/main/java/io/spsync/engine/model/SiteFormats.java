package io.spsync.engine.model;

import static java.util.stream.Collectors.joining;

import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CatalogColumn.Format;
import io.spsync.engine.CatalogColumn.Origin;
import java.text.DecimalFormatSymbols;
import java.util.BitSet;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How the sites of a combined table format one column. They share it whatever their formats, so one site's currency,
 * percent sign or HTML says nothing of another's values.
 */
final class SiteFormats {
    private final Map<String, BitSet> byUnit = new TreeMap<>();
    private final BitSet plainNumbers = new BitSet();
    private final BitSet plainTexts = new BitSet();
    private boolean percent;
    private boolean richText;

    void add(int sourceId, Origin origin) {
        percent |= origin.format() == Format.PERCENT;
        richText |= origin.format() == Format.RICH_TEXT;
        if (origin.format() == null) {
            plainTexts.set(sourceId);
        } else if (origin.format() != Format.RICH_TEXT) {
            unit(origin)
                    .map(unit -> byUnit.computeIfAbsent(unit, unused -> new BitSet()))
                    .orElse(plainNumbers)
                    .set(sourceId);
        }
    }

    /** A plain number beside amounts of one currency is taken for such an amount, as the table does. */
    boolean mixesUnits() {
        return byUnit.size() > 1 || (percent && !plainNumbers.isEmpty());
    }

    List<Integer> plainTextSources() {
        return richText ? plainTexts.stream().boxed().toList() : List.of();
    }

    /** @param first the column as the first site has it */
    CatalogColumn shared(CatalogColumn first) {
        if (mixesUnits()) {
            String units = byUnit.entrySet().stream()
                    .map(unit -> unit.getKey() + " where sp_source_id is in " + numbers(unit.getValue()))
                    .collect(joining("; "));
            return with(
                    first,
                    Format.NUMBER,
                    null,
                    "Its unit differs between sites, so add it up only by site: " + units + ".");
        }
        return plainTextSources().isEmpty()
                ? first
                : with(
                        first,
                        Format.RICH_TEXT,
                        first.origin().places(),
                        "It is plain text where sp_source_id is in " + numbers(plainTexts) + ", and HTML elsewhere.");
    }

    private static Optional<String> unit(Origin origin) {
        if (origin.format() == Format.PERCENT) {
            return Optional.of("a percentage, as a fraction,");
        }
        return Optional.of(Locale.forLanguageTag(origin.locale()))
                .filter(locale -> origin.format() == Format.CURRENCY)
                .map(locale -> DecimalFormatSymbols.getInstance(locale).getCurrency())
                .filter(currency -> currency.getDefaultFractionDigits() >= 0)
                .map(Currency::getCurrencyCode);
    }

    private static String numbers(BitSet sources) {
        return sources.stream().mapToObj(String::valueOf).collect(joining(", ", "(", ")"));
    }

    private static CatalogColumn with(CatalogColumn column, Format format, @Nullable Integer places, String sentence) {
        return column.with(
                (column.comment() + " " + sentence).strip(), column.origin().formatted(format, places));
    }
}

package io.spsync.graph.items;

import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.Evidence;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.Value;
import java.math.BigDecimal;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Reads the numbers of one column that arrive formatted for display. Whether {@code 1.234} is about one or about a
 * thousand is told by the column's other values, else by the site's language.
 */
final class Separators {
    /** A stored fact, beside the decimal separators that were seen: the currency is shown without a fraction. */
    private static final String WHOLE = "whole";

    private static final List<String> LANGUAGES = List.of(Locale.getISOLanguages());
    private static final String DOUBT = "could be thousands or a fraction, and neither the column's other values nor"
            + " the site's language tell; show other than three decimal places in SharePoint, then use --full-refresh";

    private final SourceColumn column;
    private final String subject;
    private final Region region;
    private final Evidence evidence;
    private final Set<String> facts;

    Separators(SourceColumn column, Region region, Evidence evidence) {
        this.column = column;
        this.subject = "separators " + column.id();
        this.region = region;
        this.evidence = evidence;
        this.facts = evidence.facts(subject);
    }

    void reconsider() {
        if (evidence.isUsed(subject)) {
            evidence.conclude(subject, conclusion());
        }
    }

    void learn(String text) {
        String fact = Numbers.decimalSeparator(text)
                .map(String::valueOf)
                .orElse(column.type().kind() == ColumnKind.CURRENCY && Numbers.isWholeAmount(text) ? WHOLE : "");
        if (!fact.isEmpty() && facts.add(fact)) {
            evidence.add(subject, facts);
            reconsider();
        }
    }

    Value resolve(String text) {
        if (!Numbers.isAmbiguous(text)) {
            return ValueParser.number(column, Numbers.displayed(text), text);
        }
        if (facts.isEmpty()) {
            region.ask();
        }
        String conclusion = conclusion();
        evidence.use(subject, conclusion);
        BigDecimal number =
                conclusion.isEmpty() ? null : Numbers.displayed(text, conclusion.charAt(0), conclusion.substring(1));
        if (number == null) {
            evidence.doubt();
            return new Value.Flawed(null, text, DOUBT);
        }
        return ValueParser.number(column, number, text);
    }

    /** The decimal separator and then those of groups; empty when they are not known. */
    private String conclusion() {
        if (facts.contains(".") != facts.contains(",")) {
            return facts.contains(".") ? ".," : ",.";
        }
        if (!facts.isEmpty()) {
            return facts.contains(".") ? "" : " .,";
        }
        Locale locale = Locale.forLanguageTag(region.language());
        // An unknown language would be given the symbols of English.
        if (!LANGUAGES.contains(locale.getLanguage())) {
            return "";
        }
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
        return "" + symbols.getDecimalSeparator() + symbols.getGroupingSeparator();
    }
}

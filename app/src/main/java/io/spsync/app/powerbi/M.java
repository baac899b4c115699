package io.spsync.app.powerbi;

import static java.util.stream.Collectors.joining;

import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Spells values in Power Query's formula language. */
final class M {
    private static final Pattern ESCAPED = Pattern.compile("#(?=\\()|[\\p{Cc}\\p{Zl}\\p{Zp}]");

    private M() {}

    static String text(String value) {
        return '"'
                + ESCAPED.matcher(value.replace("\"", "\"\""))
                        .replaceAll(found -> "#("
                                + HexFormat.of()
                                        .withUpperCase()
                                        .toHexDigits(found.group().charAt(0)) + ")")
                + '"';
    }

    /** A field of the current row. */
    static String field(String name) {
        return "[" + (name.matches("[A-Za-z_]\\w*") ? name : "#" + text(name)) + "]";
    }

    static String list(Stream<String> expressions) {
        return expressions.collect(joining(", ", "{", "}"));
    }

    static String texts(String... values) {
        return list(Stream.of(values).map(M::text));
    }
}

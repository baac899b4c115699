package io.spsync.engine.schema;

import io.spsync.core.source.SourceColumn;
import io.spsync.engine.state.MatchedWords;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the names that a calculated column's formula refers to. They are titles, in brackets unless they are one word. */
final class Formula {
    private static final Pattern TOKEN = Pattern.compile(
            "\"[^\"]*+\"|\\[((?:\\\\.|]]|[^]])*+)]|([\\p{L}\\p{M}\\p{N}_]++)(\\s*+\\()?", Pattern.DOTALL);
    /** A formula may come in its site's language, so true and false have many spellings. */
    private static final Set<String> NO_COLUMNS = Set.of("""
            today me true false wahr falsch vrai faux verdadero verdadeiro falso vero waar onwaar sant sand sann falskt
            falsk usann tosi epätosi prawda fałsz pravda nepravda igaz hamis doğru yanliş истина ложь
            """.split("\\s+"));
    /** The digits of a number, up to its exponent's sign. */
    private static final Pattern NUMBER = Pattern.compile("\\d+(e\\d*)?");

    private final Set<String> bracketed = new TreeSet<>();
    private final Set<String> bare = new TreeSet<>();

    Formula(String text) {
        Matcher token = TOKEN.matcher(MatchedWords.normal(text));
        while (token.find()) {
            if (token.group(1) != null) {
                bracketed.add(token.group(1)
                        .replace("]]", "]")
                        .replace("\\]", "]")
                        .replace("\\[", "[")
                        .strip());
            } else if (token.group(2) != null && token.group(3) == null) {
                bare.add(token.group(2));
            }
        }
    }

    boolean uses(SourceColumn column) {
        return spellings(column).anyMatch(name -> bracketed.contains(name) || bare.contains(name));
    }

    /** A name that no column has, as when the formula and the titles come in two languages. */
    Optional<String> unknownName(List<SourceColumn> schema) {
        Set<String> known = schema.stream().flatMap(Formula::spellings).collect(Collectors.toSet());
        return Stream.concat(
                        bracketed.stream(),
                        bare.stream().filter(NUMBER.asMatchPredicate().negate()))
                .filter(name -> !known.contains(name) && !NO_COLUMNS.contains(name))
                .findFirst();
    }

    private static Stream<String> spellings(SourceColumn column) {
        return Stream.of(column.title().strip(), column.name(), column.name().replace("_x0020_", " "))
                .map(MatchedWords::normal);
    }
}

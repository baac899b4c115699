package io.spsync.search.azure;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The part of the service's OData filter grammar that SPSync and its manual use, with the service's type rules. */
final class FakeFilter {
    private static final Pattern TOKEN = Pattern.compile("'[^']*'|[\\w./-]+|\\S");
    private static final int MAX_CLAUSES = 300;

    private final FakeIndex index;
    private final Deque<String> tokens;
    private int clauses;

    private FakeFilter(FakeIndex index, String text) {
        this.index = index;
        this.tokens =
                TOKEN.matcher(text).results().map(MatchResult::group).collect(Collectors.toCollection(ArrayDeque::new));
    }

    static Predicate<JsonNode> parse(FakeIndex index, String text) {
        FakeFilter filter = new FakeFilter(index, text);
        Predicate<JsonNode> test = filter.either();
        Refusal.unless(filter.tokens.isEmpty(), "Invalid expression");
        return test;
    }

    private Predicate<JsonNode> either() {
        Predicate<JsonNode> test = both();
        while (takes("or")) {
            test = test.or(both());
        }
        return test;
    }

    private Predicate<JsonNode> both() {
        Predicate<JsonNode> test = clause();
        while (takes("and")) {
            test = test.and(clause());
        }
        return test;
    }

    private Predicate<JsonNode> clause() {
        if (takes("(")) {
            Predicate<JsonNode> inner = either();
            expect(")");
            return inner;
        }
        Refusal.unless(++clauses <= MAX_CLAUSES, "The filter expression has too many clauses");
        if (takes("search.in")) {
            expect("(");
            String field = filterable(tokens.remove(), "Edm.String");
            Set<String> values = values();
            return document -> values.contains(document.path(field).asText());
        }
        String name = tokens.remove();
        if (name.endsWith("/any")) {
            String field = filterable(name.replace("/any", ""), "Collection(Edm.String)");
            expect("(");
            expect(tokens.remove(), ":", "search.in", "(");
            Set<String> values = values();
            expect(")");
            return document -> document.path(field).valueStream().anyMatch(value -> values.contains(value.asText()));
        }
        IntPredicate holds = switch (tokens.remove()) {
            case "gt" -> order -> order > 0;
            case "ge" -> order -> order >= 0;
            case "lt" -> order -> order < 0;
            case "le" -> order -> order <= 0;
            default -> throw new Refusal(400, "Invalid operator");
        };
        if (tokens.element().startsWith("'")) {
            filterable(name, "Edm.String");
            String text = text();
            return document -> holds.test(document.path(name).asText().compareTo(text));
        }
        filterable(name, "Edm.Int64");
        long number = Long.parseLong(tokens.remove());
        return document -> holds.test(Long.compare(document.path(name).asLong(), number));
    }

    private Set<String> values() {
        expect(",");
        String list = text();
        String delimiters = takes(",") ? text() : " ,";
        expect(")");
        return new HashSet<>(List.of(list.split("[" + delimiters + "]+")));
    }

    private String filterable(String name, String type) {
        JsonNode field = index.field(name);
        Refusal.unless(field.path("filterable").asBoolean(true), name + " is not filterable");
        Refusal.unless(field.path("type").asText().equals(type), "Incompatible types for " + name);
        return name;
    }

    private String text() {
        String quoted = tokens.remove();
        return quoted.substring(1, quoted.length() - 1);
    }

    private boolean takes(String token) {
        return token.equals(tokens.peek()) && tokens.poll() != null;
    }

    /** With several, the first is a lambda's variable, which comes again after the others. */
    private void expect(String first, String... between) {
        for (String token : between) {
            expect(token);
        }
        Refusal.unless(takes(first), "Expected " + first);
    }
}

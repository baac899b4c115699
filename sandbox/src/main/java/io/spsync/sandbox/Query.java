package io.spsync.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A request's query options, parsed strictly. */
final class Query {
    /** Makes a faulty page's link differ from the last without changing what it asks for. */
    static final String NONCE = "resume";

    private static final int DEFAULT_PAGE_SIZE = 200;
    private static final Pattern EXPANSION = Pattern.compile("\\G(\\w+)(?:\\(\\$?select=([^()]+)\\))?(?:,(?=.)|$)");

    private final Map<String, String> options = new HashMap<>();

    Query(String raw, Set<String> allowed) {
        for (String pair : raw.isEmpty() ? new String[0] : raw.split("&")) {
            String name = name(pair);
            if (name.equals("$filter")) {
                throw GraphError.invalid("The provided filter statement is not supported");
            } else if (!allowed.contains(name) && !name.equals(NONCE)) {
                throw GraphError.invalid("The query option '" + name + "' is not supported here");
            } else if (options.put(name, decode(pair.substring(pair.indexOf('=') + 1))) != null) {
                throw GraphError.badRequest("Query option '" + name + "' was specified more than once");
            }
        }
    }

    static String name(String pair) {
        return decode(pair.split("=", 2)[0]).toLowerCase(Locale.ROOT);
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw GraphError.badRequest("The query is not percent-encoded correctly");
        }
    }

    Optional<String> get(String name) {
        return Optional.ofNullable(options.get(name));
    }

    int pageSize(Tenant tenant) {
        String top = options.getOrDefault("$top", String.valueOf(DEFAULT_PAGE_SIZE));
        if (!top.matches("[1-9]\\d{0,8}")) {
            throw GraphError.badRequest("Invalid value '" + top + "' for $top");
        }
        return Math.min(Integer.parseInt(top), tenant.maxPageSize());
    }

    /** The properties asked for, which must be among the space-separated known ones. */
    SelectOption select(String known) {
        return SelectOption.of(get("$select").map(Query::names).orElse(List.of()), known);
    }

    /** Each expanded property with its nested selection, which is empty where there is none. */
    Map<String, List<String>> expand(String... known) {
        String text = options.getOrDefault("$expand", "");
        var expanded = new HashMap<String, List<String>>();
        Matcher matcher = EXPANSION.matcher(text);
        int end = 0;
        while (matcher.find()) {
            String name = matcher.group(1);
            String property = Arrays.stream(known)
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(
                            () -> GraphError.badRequest("Could not find a property named '" + name + "' to expand"));
            expanded.put(property, matcher.group(2) == null ? List.of() : names(matcher.group(2)));
            end = matcher.end();
        }
        if (end != text.length()) {
            throw GraphError.badRequest("Term '" + text + "' is not valid in an $expand expression");
        }
        return expanded;
    }

    private static List<String> names(String text) {
        return Arrays.stream(text.split(",", -1)).map(String::strip).toList();
    }
}

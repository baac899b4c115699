package io.spsync.simulation;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Planted in a value, so that its origin is known wherever it turns up.
 *
 * @param columns the column that holds the value, then those that it was calculated from
 */
record Marker(String table, List<String> columns) {
    private static final String OPENING = "mark(";
    private static final Pattern FORM = Pattern.compile(Pattern.quote(OPENING) + "(\\w+)\\.([\\w.]+)\\)");

    static List<Marker> in(String text) {
        return !text.contains(OPENING)
                ? List.of()
                : FORM.matcher(text)
                        .results()
                        .map(found -> new Marker(
                                found.group(1), List.of(found.group(2).split("\\."))))
                        .toList();
    }

    @Override
    public String toString() {
        return OPENING + table + "." + String.join(".", columns) + ")";
    }
}

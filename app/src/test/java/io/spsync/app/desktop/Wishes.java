package io.spsync.app.desktop;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a user of the {@link Walk} has chosen. It shares no code with the app.
 *
 * @param leftOut the names of columns, which no two of the tenant's lists share
 */
record Wishes(
        Set<String> lists,
        Set<String> leftOut,
        Set<String> masked,
        String file,
        boolean views,
        boolean history,
        String schedule) {
    static final Map<String, List<String>> COLUMNS =
            new TreeMap<>(Map.of("Projects", List.of("Budget", "Account"), "Staff", List.of("Salary", "Phone")));

    /** Each list's column of text. */
    static final Map<String, String> MASKABLE = Map.of("Projects", "Account", "Staff", "Phone");

    static final Wishes FIRST = new Wishes(Set.of("Projects"), Set.of(), Set.of(), "a.db", false, false, "15m");

    static String table(String list) {
        return "sales_" + list.toLowerCase(Locale.ROOT);
    }

    List<String> leftOutOf(String list) {
        return COLUMNS.get(list).stream().filter(leftOut::contains).toList();
    }

    List<String> maskedOf(String list) {
        return COLUMNS.get(list).stream()
                .filter(column -> masked.contains(column) && !leftOut.contains(column))
                .toList();
    }

    /** Without what neither a run nor a later edit can know. */
    Wishes saved() {
        Set<String> ofTicked =
                lists.stream().flatMap(list -> leftOutOf(list).stream()).collect(Collectors.toSet());
        Set<String> inUse =
                lists.stream().flatMap(list -> maskedOf(list).stream()).collect(Collectors.toSet());
        return new Wishes(lists, ofTicked, inUse, file, views, history, schedule);
    }

    Wishes withList(String list, boolean ticked) {
        return new Wishes(with(lists, list, ticked), leftOut, masked, file, views, history, schedule);
    }

    Wishes withColumn(String column, boolean ticked) {
        return new Wishes(lists, with(leftOut, column, !ticked), masked, file, views, history, schedule);
    }

    Wishes withMask(String column, boolean on) {
        return new Wishes(lists, leftOut, with(masked, column, on), file, views, history, schedule);
    }

    Wishes withHistory(boolean on) {
        return new Wishes(lists, leftOut, masked, file, views, on, schedule);
    }

    Wishes withFile(String other) {
        return new Wishes(lists, leftOut, masked, other, views, history, schedule);
    }

    Wishes withViews(boolean on) {
        return new Wishes(lists, leftOut, masked, file, on, history, schedule);
    }

    Wishes withSchedule(String other) {
        return new Wishes(lists, leftOut, masked, file, views, history, other);
    }

    private static Set<String> with(Set<String> names, String name, boolean member) {
        return Stream.concat(names.stream(), Stream.of(name))
                .filter(each -> member || !each.equals(name))
                .collect(Collectors.toSet());
    }
}

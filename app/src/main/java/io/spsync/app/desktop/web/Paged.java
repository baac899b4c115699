package io.spsync.app.desktop.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One page of the lines that match a search.
 *
 * @param number from 1
 * @param matching how many lines match, on all pages
 * @param all how many there are without the search
 */
public record Paged<T>(List<T> lines, String search, int number, int matching, int all) {
    public static final int SIZE = 25;

    /** With the search and the page that a {@link #link} names. */
    public static <T> Paged<T> of(List<T> all, Function<T, String> words, PageRequest request) {
        return of(all, words, request.text("q"), request.text("page"));
    }

    /** @param words what a search looks through */
    public static <T> Paged<T> of(List<T> all, Function<T, String> words, String search, String page) {
        List<String> wanted = List.of(search.toLowerCase(Locale.ROOT).split(" +"));
        List<T> found = all.stream()
                .filter(line -> search.isEmpty()
                        || wanted.stream().allMatch(words.apply(line).toLowerCase(Locale.ROOT)::contains))
                .toList();
        int asked = page.matches("[1-9]\\d{0,6}") ? Integer.parseInt(page) : 1;
        int number = Math.min(asked, pagesOf(found.size()));
        return new Paged<>(
                found.subList((number - 1) * SIZE, Math.min(found.size(), number * SIZE)),
                search,
                number,
                found.size(),
                all.size());
    }

    /** For a value in a link. */
    public static String encoded(String value) {
        return URLEncoder.encode(value, UTF_8);
    }

    public int pages() {
        return pagesOf(matching);
    }

    public boolean offersSearch() {
        return all > SIZE / 2 || !search.isEmpty();
    }

    /** @param fixed the query's other fields */
    public String link(String page, Map<String, String> fixed, int target) {
        return page + "?"
                + fixed.entrySet().stream()
                        .sorted(Map.Entry.comparingByKey())
                        .map(field -> field.getKey() + "=" + encoded(field.getValue()) + "&")
                        .collect(Collectors.joining())
                + "q=" + encoded(search) + "&page=" + target;
    }

    private static int pagesOf(int lines) {
        return Math.max(1, (lines + SIZE - 1) / SIZE);
    }
}

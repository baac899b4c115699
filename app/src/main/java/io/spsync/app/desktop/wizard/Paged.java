package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.output.Formats;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/**
 * One page of many things, after a search. The words and the page are kept in the draft, so a reload finds them.
 *
 * @param id tells it from the other such parts of the wizard
 * @param before how many of those that were found are on earlier pages
 */
public record Paged<T>(String id, String search, List<T> shown, int before, int found, int total) {
    private static final int SIZE = 25;
    private static final String SEARCH = "search:";
    private static final String PAGE = "page:";
    private static final String TURN = "turn";

    /** @param words what a search looks in */
    static <T> Paged<T> of(String name, List<T> all, Function<T, String> words, Choices choices) {
        String id = id(name);
        String search = all.size() > SIZE ? choices.aside().text(SEARCH + id) : "";
        List<T> found = all.stream()
                .filter(each -> words.apply(each).toLowerCase(Locale.ROOT).contains(search.toLowerCase(Locale.ROOT)))
                .toList();
        String page = choices.aside().text(PAGE + id);
        int last = Math.max(0, found.size() - 1) / SIZE;
        int before = SIZE * Math.min(last, page.matches("\\d{1,6}") ? Integer.parseInt(page) : 0);
        List<T> shown = found.subList(before, Math.min(found.size(), before + SIZE));
        return new Paged<>(id, search, shown, before, found.size(), all.size());
    }

    static Choices read(Choices before, PageRequest form) {
        Settings aside = before.aside();
        for (String field : form.fields().keySet()) {
            if (field.startsWith(SEARCH) && !form.text(field).equals(aside.text(field))) {
                aside = aside.with(field, form.text(field)).without(PAGE + field.substring(SEARCH.length()));
            }
        }
        String[] turn = form.text(TURN).split(" ", 2);
        Settings read = turn.length == 2 ? aside.with(PAGE + turn[0], turn[1]) : aside;
        return before.withAside(unused -> read);
    }

    /** The id of the part whose button was pressed, if one was. */
    static Optional<String> turned(PageRequest form) {
        return Optional.of(form.text(TURN).split(" ", 2)[0]).filter(id -> id.matches("part-\\p{XDigit}+"));
    }

    public boolean isLong() {
        return total > SIZE;
    }

    public boolean hasNext() {
        return before + shown.size() < found;
    }

    /** The value of a button that goes this many pages on. */
    public String turn(int pages) {
        return id + " " + (before / SIZE + pages);
    }

    public String position() {
        String count = Formats.number(found) + (search.isEmpty() ? "" : " found among " + Formats.number(total));
        return shown.size() == found
                ? count
                : Formats.number(before + 1) + " to " + Formats.number(before + shown.size()) + " of " + count;
    }

    private static String id(String name) {
        return "part-" + Integer.toHexString(name.hashCode());
    }
}

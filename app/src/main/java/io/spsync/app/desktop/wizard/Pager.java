package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Paged;
import io.spsync.app.output.Formats;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A {@link Paged} part of a step. Its search and its page are kept in the draft, so a reload finds them.
 *
 * @param id tells it from the other such parts of the wizard
 */
public record Pager<T>(String id, Paged<T> page) {
    private static final String SEARCH = "search:";
    private static final String PAGE = "page:";
    private static final String TURN = "turn";

    /** @param words what a search looks in */
    static <T> Pager<T> of(String name, List<T> all, Function<T, String> words, Choices choices) {
        String id = "part-" + Integer.toHexString(name.hashCode());
        String search = all.size() > Paged.SIZE ? choices.aside().text(SEARCH + id) : "";
        return new Pager<>(id, Paged.of(all, words, search, choices.aside().text(PAGE + id)));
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

    public List<T> shown() {
        return page.lines();
    }

    public int total() {
        return page.all();
    }

    public boolean isLong() {
        return total() > Paged.SIZE;
    }

    /** The value of a button that goes this many pages on. */
    public String turn(int pages) {
        return id + " " + (page.number() + pages);
    }

    public String position() {
        int before = (page.number() - 1) * Paged.SIZE;
        String count = Formats.number(page.matching())
                + (page.search().isEmpty() ? "" : " found among " + Formats.number(total()));
        return page.pages() == 1
                ? count
                : Formats.number(before + 1) + " to " + Formats.number(before + shown().size()) + " of " + count;
    }
}

package io.spsync.app.desktop;

import static io.spsync.app.desktop.AppFixture.RUNS;
import static io.spsync.app.desktop.AppFixture.columnBox;
import static io.spsync.app.desktop.AppFixture.listBox;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.Fault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jsoup.nodes.Element;

/**
 * A user with a few tabs, who does at random what their pages offer. After each move, the page must show their
 * {@link Wishes}, and after each run the copy must hold them.
 */
final class Walk {
    private static final int MOST_TABS = 3;

    private final AppFixture desk;
    private final Random random;
    private final List<String> moves = new ArrayList<>();
    private final List<Tab> tabs = new ArrayList<>();
    private final Map<String, Edit> edits = new HashMap<>();
    private final Map<String, ExpectedCopy> copies = new HashMap<>();
    private Tab tab;
    private Wishes saved;
    private int saves;
    private int runs;

    /** A draft, as its user thinks of it. */
    private static final class Edit {
        Wishes wishes;
        int savesBefore;
        int posts;

        Edit(Wishes wishes, int savesBefore) {
            this.wishes = wishes;
            this.savesBefore = savesBefore;
        }
    }

    private static final class Tab {
        final Visitor visitor;
        int postsSeen;

        Tab(Visitor visitor) {
            this.visitor = visitor;
        }
    }

    Walk(AppFixture desk, long seed) {
        this.desk = desk;
        this.random = new Random(seed);
        tab = new Tab(desk.choose(desk.projects)
                .fill("connection", Wishes.FIRST.file())
                .submit());
        tabs.add(tab);
        edits.put(draft(), new Edit(Wishes.FIRST, 0));
    }

    /** Returns the moves. */
    List<String> take(int count) {
        try {
            for (int i = 0; i < count; i++) {
                move();
                checkPage();
            }
        } catch (AssertionError wrong) {
            throw new AssertionError("After " + moves + "\n" + wrong.getMessage() + "\nOn: " + page().text(), wrong);
        }
        return moves;
    }

    private void move() {
        int dice = random.nextInt(20);
        if (dice == 0) {
            did("reload", page()::reload);
        } else if (dice == 1) {
            did("back", page()::back);
        } else if (dice == 2 && tabs.size() < MOST_TABS) {
            did("new tab", () -> tab = new Tab(page().duplicate()));
            tabs.add(tab);
        } else if (dice <= 4 && tabs.size() > 1) {
            // Its page is as it was left, and may be out of date.
            did("other tab", () -> tab = any(tabs));
            moveOnPage();
        } else {
            moveOnPage();
        }
    }

    private void moveOnPage() {
        if (page().has(".wizard")) {
            moveInWizard();
        } else if (saved == null) {
            did(
                    "to the draft",
                    () -> page().open("review?" + edits.keySet().iterator().next()));
        } else if (!page().has("#times")) {
            did("to Runs", () -> page().open(RUNS));
        } else {
            moveOnRuns();
        }
    }

    private void moveInWizard() {
        boolean on = random.nextBoolean();
        String list = any(List.copyOf(Wishes.COLUMNS.keySet()));
        String column = any(Wishes.COLUMNS.get(list));
        String file = any(List.of("a.db", "b.db"));
        String schedule = any(List.of("", "1h"));
        switch (step() + " " + random.nextInt(7)) {
            case "lists 0", "lists 1" ->
                post("tick " + list + " " + on, () -> page().tick(listBox(list), on), was -> was.withList(list, on));
            case "lists 2", "lists 3" ->
                post(
                        "tick " + column + " " + on,
                        () -> page().tick(columnBox(list, column), on),
                        was -> was.withColumn(column, on));
            case "lists 5" -> {
                String text = Wishes.MASKABLE.get(list);
                post(
                        "mask " + text + " " + on,
                        () -> page().fill(maskPicker(list).attr("name"), on ? "last4" : ""),
                        was -> was.withMask(text, on));
            }
            case "options 0", "options 1", "options 2" ->
                post("history " + on, () -> page().tick("#history", on), was -> was.withHistory(on));
            case "review 3" -> post("more options", () -> page().press("More options"), was -> was);
            case "destination 0", "destination 1" ->
                post("file " + file, () -> page().fill("connection", file), was -> was.withFile(file));
            case "destination 2" -> post("views " + on, () -> page().tick("#views", on), was -> was.withViews(on));
            case "destination 3" -> {
                post("another kind", () -> page().press("DuckDB"), was -> was);
                if (page().has("#kind-duckdb[aria-pressed=true]")) {
                    post("test, and SQLite again", () -> page().press("SQLite").press("Test connection"), was -> was);
                }
            }
            case "review 0" ->
                post("schedule " + schedule, () -> page().fill("preset", schedule), was -> was.withSchedule(schedule));
            case "review 1", "review 2" -> save(on);
            case "lists 4", "destination 4" -> post("continue", page()::submit, was -> was);
            default -> {
                String to = step().equals("review")
                        ? any(List.of("sign-in", "sites", "lists", "lists", "lists", "destination", "destination"))
                        : any(List.of("lists", "review", "review"));
                post("to " + to, () -> page().press(page().find("nav [value=" + to + "]")), was -> was);
            }
        }
    }

    /** A page may be refused only if another has overtaken it. If it is not, just this one change may result. */
    private boolean post(String move, Runnable action, UnaryOperator<Wishes> change) {
        Edit edit = edits.get(draft());
        boolean overtaken = tab.postsSeen != edit.posts;
        did(move, action);
        if (edit.savesBefore != saves) {
            assertThat(page().text()).contains("Nothing from this page was saved.");
            moves.add("refused");
            return false;
        } else if (page().text().contains("changed on another page")) {
            assertThat(overtaken).as("another tab has posted").isTrue();
            // The note stays until the page is left, and must not pass for another.
            page().find(".step > .note.bad").remove();
            moves.add("refused");
            return false;
        }
        edit.wishes = change.apply(edit.wishes);
        edit.posts++;
        return true;
    }

    private void save(boolean andRun) {
        Edit edit = edits.get(draft());
        Runnable press = () -> page().press(andRun ? "Save and run" : "Save");
        if (!post(andRun ? "save and run" : "save", press, was -> was)) {
            return;
        } else if (edit.wishes.lists().isEmpty()) {
            assertThat(page().text()).contains("No list is ticked.");
            return;
        }
        saved = edit.wishes.saved();
        edit.wishes = saved;
        edit.savesBefore = ++saves;
        if (andRun) {
            ran(true);
        }
    }

    private void moveOnRuns() {
        switch (random.nextInt(12)) {
            case 0, 1 -> {
                did("run", () -> page().press("Run now"));
                ran(true);
            }
            case 2 -> {
                desk.sharePoint.faults().always(request -> true, Fault.error(403, "accessDenied"));
                did("run, refused by SharePoint", () -> page().press("Run now"));
                ran(false);
                assertThat(page().duplicate().press("Rows").has(".note.bad")).isFalse();
                desk.sharePoint.faults().clear();
            }
            case 3, 4 -> {
                copy().spoil(any(List.copyOf(new TreeSet<>(saved.lists()))));
                did("spoil and verify", () -> idle(page().press("Verify")));
                copy().compared(saved);
            }
            case 5 -> {
                did("repair or verify", () -> idle(page().press(page().has("#repair") ? "Repair" : "Verify")));
                copy().compared(saved);
            }
            case 6 -> {
                boolean on = random.nextBoolean();
                did("switch views " + on, () -> page().tick("#views", on));
                saved = saved.withViews(on);
                saves++;
            }
            case 7 -> {
                Element other = any(page().findAll(".tabs a"));
                did("look at " + other.text(), () -> page().press(other));
                assertThat(page().wasRefused()).isFalse();
            }
            default -> {
                did("edit", () -> page().press("Edit"));
                edits.put(draft(), new Edit(saved, saves));
            }
        }
    }

    private void ran(boolean succeeded) {
        runs++;
        idle(page());
        copy().ran(saved, succeeded);
        if (succeeded && !page().has("#repair")) {
            assertThat(page().find("h1 .pill").text()).isIn("Succeeded", "Verified");
        }
    }

    private void checkPage() {
        if (page().has("#times")) {
            checkRuns();
        } else if (page().has(".wizard")) {
            Edit edit = edits.get(draft());
            assertThat(edit.savesBefore)
                    .as("the save that this draft is an edit of")
                    .isEqualTo(saves);
            tab.postsSeen = edit.posts;
            checkStep(edit.wishes);
        }
    }

    private void checkStep(Wishes wishes) {
        switch (step()) {
            case "lists" ->
                Wishes.COLUMNS.forEach((list, columns) -> {
                    assertThat(isTicked(listBox(list)))
                            .as(list)
                            .isEqualTo(wishes.lists().contains(list));
                    assertThat(columns.stream().filter(column -> !isTicked(columnBox(list, column))))
                            .containsExactlyElementsOf(wishes.leftOutOf(list));
                    assertThat(maskPicker(list).select("[value=last4]").hasAttr("selected"))
                            .as("the mask in " + list)
                            .isEqualTo(wishes.masked().contains(Wishes.MASKABLE.get(list)));
                });
            case "destination" -> {
                assertThat(page().find("#connection").val()).endsWith(wishes.file());
                assertThat(isTicked("#views")).isEqualTo(wishes.views());
            }
            case "options" -> assertThat(isTicked("#history")).isEqualTo(wishes.history());
            case "review" -> checkReview(wishes);
            default -> assertThat(step()).isIn("sign-in", "sites");
        }
    }

    private void checkReview(Wishes wishes) {
        List<Element> lists = page().findAll("#chosen li");
        assertThat(lists).map(list -> list.select(".name").text()).containsExactlyInAnyOrderElementsOf(wishes.lists());
        for (Element list : lists) {
            assertThat(names(list.select(".left-out").text()))
                    .containsExactlyInAnyOrderElementsOf(
                            wishes.leftOutOf(list.select(".name").text()));
            assertThat(names(list.select(".masked").text().replaceAll(" \\(.*?\\)", "")))
                    .isEqualTo(wishes.maskedOf(list.select(".name").text()));
        }
        assertThat(page().find("#options").text().matches("(?i).*history(?!: no).*"))
                .isEqualTo(wishes.history());
        assertThat(page().find("#target").text()).contains(wishes.file());
        assertThat(page().find("#target").text().contains("reporting views")).isEqualTo(wishes.views());
        assertThat(page().find("#preset [selected]").val().strip()).isEqualTo(wishes.schedule());
    }

    private void checkRuns() {
        copy().checkHealth(saved, page().find("h1 .pill").text());
        assertThat(page().find("#location").text()).endsWith(saved.file());
        assertThat(isTicked("#views")).isEqualTo(saved.views());
        List<String> history = page().findAll("#history td:eq(1)").stream()
                .map(Element::ownText)
                .toList();
        if (history.size() < 50) {
            assertThat(history).filteredOn("Run"::equals).hasSize(runs);
        }
    }

    /** Those after the colon. */
    private static List<String> names(String tag) {
        return tag.isEmpty()
                ? List.of()
                : List.of(tag.substring(tag.indexOf(':') + 2).split(", "));
    }

    private static void idle(Visitor onRuns) {
        RunningApp.await(
                "the task to end", () -> onRuns.has("#run") || onRuns.reload().has("#run"));
    }

    private void did(String move, Runnable action) {
        moves.add(move);
        action.run();
    }

    private Element maskPicker(String list) {
        return page().find("select[name^=mask][name$=' " + list + " " + Wishes.MASKABLE.get(list) + "']");
    }

    private boolean isTicked(String box) {
        return page().find(box).hasAttr("checked");
    }

    private ExpectedCopy copy() {
        return copies.computeIfAbsent(saved.file(), file -> new ExpectedCopy(desk, file));
    }

    private Visitor page() {
        return tab.visitor;
    }

    private String step() {
        return page().address().getPath().replaceAll(".*/", "");
    }

    private String draft() {
        return page().address().getQuery().replaceAll("&.*", "");
    }

    private <T> T any(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}

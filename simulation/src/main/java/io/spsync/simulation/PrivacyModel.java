package io.spsync.simulation;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.Principal;
import io.spsync.testkit.store.StoredRow;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the manual says of purged rows and erased people, and the checks of a copy against it. */
final class PrivacyModel {
    private final Scenario scenario;

    /** Every name, login and email that each person has had. */
    private final Map<Principal, Set<String>> aliases = new LinkedHashMap<>();

    /** Every id that {@code sp_users} has had for each. */
    private final Map<Principal, Set<String>> ids = new HashMap<>();

    private final Set<Principal> erased = new HashSet<>();

    /** The texts that only one item holds, by its title. */
    private final Map<String, List<String>> ownTexts = new HashMap<>();

    /** By title, when a run marked the row deleted. */
    private final Map<String, Mark> marks = new HashMap<>();

    private final Set<String> purged = new HashSet<>();
    private Set<String> stored = Set.of();

    /** As the last run, reset or erasure left it. */
    private Copy copy;

    private int erasures;
    private boolean teamMasked;

    private record Mark(Instant at, boolean byRightClock) {}

    PrivacyModel(Scenario scenario) {
        this.scenario = scenario;
        this.copy = new Copy(scenario.rig.store());
    }

    void notePerson(Principal person) {
        aliases.computeIfAbsent(person, unused -> new TreeSet<>())
                .addAll(List.of(person.name(), person.login(), person.email().orElseThrow()));
    }

    void noteItem(String title, List<String> texts) {
        ownTexts.put(title, texts);
    }

    void maskTeam() {
        teamMasked = true;
    }

    void restored(String title) {
        purged.remove(title);
    }

    /** A login that the copy knows the person by. */
    Optional<String> storedLogin(Principal person) {
        return users(person)
                .map(user -> requireNonNull(user.text("login")))
                .sorted()
                .findFirst();
    }

    void reread() {
        copy = new Copy(scenario.rig.store());
    }

    void erased(Principal person) {
        erasures += erased.add(person) ? 1 : 0;
    }

    boolean isErased(Principal person) {
        return erased.contains(person);
    }

    /** After a reset, which may take any row. */
    void forgetRows() {
        reread();
        stored = titles(row -> true);
        marks.keySet().retainAll(stored);
    }

    /** However a run ends, it has removed no row before its time. */
    void runEnded(Instant now, boolean rightClock, @Nullable Duration period) {
        reread();
        Set<String> left = titles(row -> true);
        for (String title : stored) {
            if (!left.contains(title)) {
                Mark mark = marks.get(title);
                assertThat(period != null
                                && mark != null
                                && !mark.at().plus(period).isAfter(now.plus(Duration.ofHours(1))))
                        .as("%s was purged early, marked %s", title, mark)
                        .isTrue();
                purged.add(title);
            }
        }
        stored = left;
        Set<String> marked = titles(row -> row.get("sp_deleted_at") != null);
        marks.keySet().retainAll(marked);
        marked.forEach(title -> marks.putIfAbsent(title, new Mark(now, rightClock)));
        aliases.keySet()
                .forEach(person -> users(person)
                        .forEach(user -> ids.computeIfAbsent(person, unused -> new TreeSet<>())
                                .add(String.valueOf(user.get("id")))));
    }

    /** After an undisturbed run. */
    void check(Instant now, @Nullable Duration period, Set<String> liveTitles) {
        assertThat(titles(row -> row.get("sp_deleted_at") == null))
                .as("the live items")
                .isEqualTo(liveTitles);
        marks.forEach((title, mark) -> assertThat(period != null
                        && mark.byRightClock()
                        && mark.at().plus(period).plus(Duration.ofHours(25)).isBefore(now))
                .as("%s is overdue", title)
                .isFalse());
        scenario.assertAbsent(
                "the purged",
                purged.stream()
                        .filter(title -> !liveTitles.contains(title) && !stored.contains(title))
                        .flatMap(title -> requireNonNull(ownTexts.get(title)).stream())
                        .toList());
        Set<String> traces = new TreeSet<>();
        for (Principal person : erased) {
            traces.addAll(requireNonNull(aliases.get(person)));
            traces.addAll(ids.getOrDefault(person, Set.of()));
            traces.add(person.objectId().toString());
        }
        scenario.assertAbsent("the erased", traces);
        checkReferences();
        assertThat(rows("sp_sync_events").filter(event -> "erasure".equals(event.get("kind"))))
                .as("the events of erasures")
                .hasSize(erasures);
    }

    /** Whom a live item names as its lead must be that person, or else anonymous if they were erased. */
    void checkLead(String title, Principal lead) {
        Object id = items().filter(row -> title.equals(row.get("title")))
                .findAny()
                .orElseThrow()
                .get("lead_user_id");
        assertThat(rows("sp_users")
                        .filter(user -> Objects.equals(user.get("id"), id))
                        .map(user -> user.text("display_name")))
                .as("the lead of " + title)
                .containsExactly(erased.contains(lead) ? "Erased person" : lead.name());
    }

    /** Every id joins to a person, and no pseudonym does. */
    private void checkReferences() {
        Set<Object> users =
                rows("sp_users").map(user -> requireNonNull(user.get("id"))).collect(Collectors.toSet());
        for (String table : copy.everyTable()) {
            rows(table)
                    .forEach(row -> row.columns().stream()
                            .filter(column -> PeopleModel.holdsPerson(column) && row.get(column) != null)
                            .forEach(column -> assertThat(users.contains(row.get(column)))
                                    .as("%s.%s points at nobody, or is a pseudonym that joins", table, column)
                                    .isEqualTo(!(teamMasked && table.endsWith("__team")))));
        }
    }

    private Stream<StoredRow> users(Principal person) {
        return rows("sp_users")
                .filter(user -> requireNonNull(aliases.get(person)).contains(user.text("login")));
    }

    private Set<String> titles(Predicate<StoredRow> which) {
        return items().filter(which)
                .map(row -> requireNonNull(row.text("title")))
                .collect(Collectors.toSet());
    }

    private Stream<StoredRow> items() {
        return copy.everyTable().stream()
                .filter(table -> table.endsWith("_cases"))
                .flatMap(this::rows);
    }

    private Stream<StoredRow> rows(String table) {
        return copy.rows(table).stream();
    }
}

package io.spsync.simulation;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateRecord;
import io.spsync.sandbox.Principal;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the manual says of purged rows and erased people, and the checks of a copy against it. */
final class PrivacyModel {
    private final StoreFixture store;
    private final @Nullable Path files;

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
    private int erasures;
    private boolean teamMasked;

    private record Mark(Instant at, boolean byRightClock) {}

    /** @param files the folder whose bytes to search too */
    PrivacyModel(StoreFixture store, @Nullable Path files) {
        this.store = store;
        this.files = files;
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

    void erased(Principal person) {
        erasures += erased.add(person) ? 1 : 0;
    }

    boolean isErased(Principal person) {
        return erased.contains(person);
    }

    /** After a reset, which may take any row. */
    void forgetRows() {
        stored = titles(row -> true);
        marks.keySet().retainAll(stored);
    }

    /** However a run ends, it has removed no row before its time. */
    void runEnded(Instant now, boolean rightClock, @Nullable Duration period) {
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
        Map<String, String> places = places();
        purged.stream()
                .filter(title -> !liveTitles.contains(title) && !stored.contains(title))
                .flatMap(title -> requireNonNull(ownTexts.get(title)).stream())
                .forEach(text -> requireAbsent("the purged", text, places));
        for (Principal person : erased) {
            Stream.of(
                            requireNonNull(aliases.get(person)),
                            ids.getOrDefault(person, Set.of()),
                            Set.of(person.objectId().toString()))
                    .flatMap(Set::stream)
                    .forEach(text -> requireAbsent("the erased", text, places));
        }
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
        for (String table : store.tables()) {
            rows(table)
                    .forEach(row -> row.columns().stream()
                            .filter(column -> PeopleModel.holdsPerson(column) && row.get(column) != null)
                            .forEach(column -> assertThat(users.contains(row.get(column)))
                                    .as("%s.%s points at nobody, or is a pseudonym that joins", table, column)
                                    .isEqualTo(!(teamMasked && table.endsWith("__team")))));
        }
    }

    private static void requireAbsent(String what, String text, Map<String, String> places) {
        places.forEach((place, content) -> assertThat(content.contains(text))
                .as("%s %s is in %s", what, text, place)
                .isFalse());
    }

    private Map<String, String> places() {
        Map<String, String> places = new TreeMap<>();
        store.tables().forEach(table -> places.put(table, store.rows(table).toString()));
        try (Destination destination = store.openReadOnly()) {
            places.put(StateRecord.TABLE, destination.state("").toString());
        }
        if (files != null) {
            try (Stream<Path> all = Files.list(files)) {
                for (Path file : all.toList()) {
                    places.put(
                            "the bytes of " + file.getFileName(), Files.readString(file, StandardCharsets.ISO_8859_1));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return places;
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
        return store.tables().stream().filter(table -> table.endsWith("_cases")).flatMap(this::rows);
    }

    private Stream<StoredRow> rows(String table) {
        return store.tables().contains(table) ? store.rows(table).stream() : Stream.empty();
    }
}

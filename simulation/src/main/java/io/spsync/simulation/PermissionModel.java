package io.spsync.simulation;

import io.spsync.sandbox.Principal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the manual says of {@code {table}__permissions}. */
final class PermissionModel {
    private PermissionModel() {}

    /** After an undisturbed run each live item has its readers, and any other is nobody's. */
    static List<String> differences(TrackedList tracked, ScenarioSettings settings, Copy copy, PeopleModel people) {
        String table = tracked.permissionsTable();
        if (!settings.permissions()) {
            return copy.tables().contains(table) ? List.of(table + " outlives its setting") : List.of();
        }
        List<String> wrong = new ArrayList<>();
        Set<Integer> ids = new TreeSet<>(copy.items(tracked).keySet());
        copy.rows(table).forEach(row -> ids.add((int) row.id(Copy.ID)));
        for (int id : ids) {
            Set<String> wanted = tracked.list.find(id).isPresent() ? tracked.readers.of(id) : Set.of();
            if (!settings.readersSeeAll() && !wanted.isEmpty()) {
                wanted = authorAndOwners(
                        tracked,
                        wanted,
                        people.login(copy.rows(tracked.table, id).get(0).get("sp_author_id")));
            }
            Set<String> found = readers(tracked, copy, id);
            if (!found.equals(wanted)) {
                wrong.add("the readers of " + id + " in " + table + " are " + found + ", not " + wanted);
            }
        }
        return wrong;
    }

    /** A group's grant is narrowed to the author, and another person's goes. Whoever cannot sign in is no author. */
    private static Set<String> authorAndOwners(TrackedList tracked, Set<String> readers, @Nullable String author) {
        Set<String> kept = new TreeSet<>();
        for (String reader : readers) {
            Optional<Principal> person = tracked.list.site().tenant().principals().stream()
                    .filter(each ->
                            each.isPerson() && reader.startsWith(each.objectId().toString()))
                    .findFirst();
            if (reader.endsWith(" owner")
                    || person.filter(each -> each.login().equalsIgnoreCase(author))
                            .isPresent()) {
                kept.add(reader);
            } else if (person.isEmpty() && author != null && author.contains("@")) {
                kept.add("author:" + author + ":" + reader);
            }
        }
        return kept;
    }

    static Set<String> readers(TrackedList tracked, Copy copy, int id) {
        return copy.rows(tracked.permissionsTable(), id).stream()
                .filter(row -> Copy.cell(row, "principal") != null && Copy.cell(row, "access_level") != null)
                .map(row -> row.get("principal") + " " + row.get("access_level"))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}

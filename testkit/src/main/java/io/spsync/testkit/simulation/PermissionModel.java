package io.spsync.testkit.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What the manual says of {@code {table}__permissions}. */
final class PermissionModel {
    private PermissionModel() {}

    /** After an undisturbed run each live item has its readers, and any other is nobody's. */
    static List<String> differences(Tracked tracked, Settings settings, Copy copy) {
        String table = tracked.permissionsTable();
        if (!settings.permissions()) {
            return copy.tables().contains(table) ? List.of(table + " outlives its setting") : List.of();
        }
        List<String> wrong = new ArrayList<>();
        Set<Integer> ids = new TreeSet<>(copy.items(tracked).keySet());
        copy.rows(table).forEach(row -> ids.add((int) row.id(Copy.ID)));
        for (int id : ids) {
            Set<String> wanted = tracked.list.find(id).isPresent() ? tracked.readers.of(id) : Set.of();
            Set<String> found = readers(tracked, copy, id);
            if (!found.equals(wanted)) {
                wrong.add("the readers of " + id + " in " + table + " are " + found + ", not " + wanted);
            }
        }
        return wrong;
    }

    static Set<String> readers(Tracked tracked, Copy copy, int id) {
        return copy.rows(tracked.permissionsTable(), id).stream()
                .filter(row -> Copy.cell(row, "principal") != null && Copy.cell(row, "access_level") != null)
                .map(row -> row.get("principal") + " " + row.get("access_level"))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}

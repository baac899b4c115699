package io.spsync.simulation;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.testkit.store.StoredRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks for what the config leaves out. As an interceptor it sees each cell, state record and comment on its way into the
 * destination, so it catches a value that a later step of the same run would erase.
 */
final class LeakCheck implements Interceptor {
    private final World world;
    private final Set<String> written = new TreeSet<>();

    LeakCheck(World world) {
        this.world = world;
    }

    List<String> written() {
        return written.stream().map(leak -> "a run wrote " + leak).toList();
    }

    /** Every marker of a secret that is stored, but for those in the care of a list that is not asked about. */
    static Set<String> stored(World world, Secrets secrets, Copy copy, Predicate<TrackedList> asked) {
        Set<String> found = new TreeSet<>();
        for (String table : secrets.excluded().isEmpty() ? List.<String>of() : copy.everyTable()) {
            for (StoredRow row : copy.rows(table)) {
                String about = table.equals(Copy.ISSUES) ? String.valueOf(Copy.cell(row, "table_name")) : table;
                for (String column : row.columns()) {
                    for (Marker marker : markers(secrets, row.get(column))) {
                        if (world.ownerOf(about)
                                .or(() -> world.ownerOf(marker.table()))
                                .filter(asked)
                                .isPresent()) {
                            found.add("the excluded " + marker + " in " + table + "." + column + " of "
                                    + row.get(copy.columns(table).get(0)));
                        }
                    }
                }
            }
        }
        world.comments.forEach((table, comments) -> {
            if (world.ownerOf(table).filter(asked).isPresent()) {
                markers(secrets, comments.toString())
                        .forEach(marker -> found.add("the excluded " + marker + " in a comment on " + table));
            }
        });
        return found;
    }

    @Override
    public void commit(Batch batch, Consumer<Batch> destination) {
        if (!world.secrets.isEmpty()) {
            batch.writes().forEach(this::inspect);
            batch.state().forEach(change -> inspect("the state", change.value()));
        }
        destination.accept(batch);
    }

    @Override
    public void comment(String table, Map<String, String> comments, Consumer<Map<String, String>> destination) {
        inspect("a comment on " + table, comments.toString());
        destination.accept(comments);
    }

    private void inspect(Write write) {
        Table table = write.table();
        List<String> columns = table.columnNames();
        if (write.kind() == Write.Kind.PATCH
                && columns.subList(table.keySize(), columns.size()).equals(List.of(Copy.SYNCED_AT))) {
            // Erasing stamps the rows that it changes, those of an excluded list too.
            return;
        }
        for (int i = 0; i < columns.size(); i++) {
            String place = table.name() + "." + columns.get(i);
            boolean secret =
                    i >= table.keySize() && isSecret(table.name(), columns.get(i), columns.contains("added_at"));
            for (Row row : write.rows()) {
                inspect(place, row.get(i));
                if (secret && row.get(i) != null) {
                    written.add("the excluded " + place + " of " + row.get(0));
                }
            }
        }
        if (table.name().equals(Copy.ISSUES)) {
            write.rows().stream()
                    .filter(issue -> isSecretIssue(issue.require(0, String.class), issue.require(2, String.class)))
                    .forEach(issue -> written.add("an issue of the excluded " + issue.get(2)));
        }
    }

    private void inspect(String place, @Nullable Object value) {
        markers(world.secrets, value).forEach(marker -> written.add("the excluded " + marker + " into " + place));
    }

    private boolean isSecretIssue(String table, String column) {
        return world.ownerOf(table)
                .filter(tracked -> world.secrets.bars(tracked)
                        || world.secrets.leavesOut(tracked, Copy.stemOfIssue(tracked, table, column)))
                .isPresent();
    }

    private boolean isSecret(String table, String column, boolean isLog) {
        Optional<TrackedList> owner = world.ownerOf(table).filter(tracked -> !table.equals(tracked.permissionsTable()));
        if (owner.isEmpty()) {
            return false;
        }
        TrackedList tracked = owner.get();
        Secrets secrets = world.secrets;
        String stem = Copy.stem(tracked, table, column);
        return secrets.bars(tracked)
                || secrets.leavesOut(tracked, stem)
                || (isLog && column.equals("user_id") && secrets.excludes(tracked, TrackedColumn.EDITOR))
                || (column.endsWith("_value") && secrets.hidesText(tracked, stem));
    }

    private static List<Marker> markers(Secrets secrets, @Nullable Object value) {
        List<Marker> found = value instanceof String text ? new ArrayList<>(Marker.in(text)) : new ArrayList<>();
        found.removeIf(marker -> !secrets.covers(marker));
        return found;
    }
}

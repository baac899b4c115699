package io.spsync.engine.replace;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.NameChanges;
import io.spsync.engine.sync.CopyContext;
import io.spsync.engine.sync.Retries;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Gives the plain names to the live columns of a run's lists. What is due follows from the state alone. */
public record Replacements(CopyContext copy) {
    private static final int ROUNDS = 2;

    /** Fails if the config asks for it, and the destination cannot rename. */
    public static void requireIn(Destination destination, Replication replication) {
        if (replication.allSettings().anyMatch(Replacements::isOn)
                && destination.renames().isEmpty()) {
            throw SyncException.config(
                    "on_retype is replace, but SPSync cannot rename a column in this kind of destination.",
                    "Remove the setting, so that a retyped column forks, or choose an SQL database or a warehouse.");
        }
    }

    /** Finishes what stopped runs have left, and returns whether there was any. */
    public boolean finishStopped() {
        return Retries.of(copy.time(), new TableRenaming(copy)::finishStopped);
    }

    /** Returns the tables in which names have changed. One that cannot be changed now is left to the next run. */
    public List<String> apply(List<ListSelection> lists, Consumer<String> warnings) {
        Set<String> tables = lists.stream()
                .filter(list -> list instanceof ListSelection.Ready ready
                        && isOn(ready.selected().settings()))
                .map(list -> list.ready().first().table())
                .collect(Collectors.toSet());
        if (tables.isEmpty() || Thread.currentThread().isInterrupted()) {
            return List.of();
        }
        List<String> changed = new ArrayList<>();
        Retries.of(copy.time(), this::byTable).forEach((table, members) -> {
            if (!tables.contains(table) || members.stream().noneMatch(Replacements::hasForked)) {
                return;
            }
            try {
                replaceIn(table, members, () -> changed.add(table), warnings);
            } catch (SyncException failure) {
                warnings.accept("A retyped column of " + table
                        + " has yet to get its plain name, and the next run tries again. " + failure.problem());
            }
        });
        return changed.stream().distinct().toList();
    }

    private void replaceIn(String table, List<ListState> members, Runnable onChange, Consumer<String> warnings) {
        PlainNames next = new PlainNames(copy.destination(), members);
        next.warnings().forEach(warnings);
        for (int round = 0; round < ROUNDS && !next.changes().isEmpty(); round++) {
            NameChanges changes = next.changes();
            new TableRenaming(copy)
                    .carryOut(
                            changes, () -> plan(table).map(PlainNames::changes).equals(Optional.of(changes)));
            onChange.run();
            Optional<PlainNames> again = plan(table);
            if (again.isEmpty()) {
                return;
            }
            next = again.get();
        }
    }

    /** Empty if the table has been reset meanwhile. */
    private Optional<PlainNames> plan(String table) {
        return Optional.ofNullable(byTable().get(table)).map(members -> new PlainNames(copy.destination(), members));
    }

    private Map<String, List<ListState>> byTable() {
        return copy.lists().stream()
                .collect(Collectors.groupingBy(list -> list.mapping().table(), TreeMap::new, Collectors.toList()));
    }

    /** A site of a combined table may have gone back to the first type, which then has a suffix. */
    private static boolean hasForked(ListState list) {
        return list.mapping().columns().stream().anyMatch(column -> column.version() > 1);
    }

    private static boolean isOn(ListSettings settings) {
        return settings.onRetype() == ListSettings.OnRetype.REPLACE;
    }
}

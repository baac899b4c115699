package io.spsync.engine.replace;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.NameChanges;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.sync.Retries;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the plain names to the live columns of a run's lists. What is due follows from the state alone. */
public final class Replacements {
    private static final int ROUNDS = 2;

    private final Destination destination;
    private final String replication;
    private final Timekeeper time;
    private final TableRenaming renaming;

    public Replacements(Destination destination, String replication, Timekeeper time, @Nullable String signIn) {
        this.destination = destination;
        this.replication = replication;
        this.time = time;
        this.renaming = new TableRenaming(destination, time, signIn);
    }

    /** Fails if the config asks for it, and the destination cannot rename. */
    public static void requireIn(Destination destination, Replication replication) {
        Stream<ListSettings> own = replication.sites().stream()
                .flatMap(site -> site.lists().stream())
                .map(Replication.ListRule::settings);
        if (Stream.concat(Stream.of(replication.defaults()), own).anyMatch(Replacements::isOn)
                && destination.renames().isEmpty()) {
            throw new SyncException(
                    ErrorCode.CONFIG,
                    "on_retype is replace, but SPSync cannot rename a column in this kind of destination.",
                    "Remove the setting, so that a retyped column forks, or choose an SQL database or a warehouse.");
        }
    }

    /** Finishes what stopped runs have left, and returns whether there was any. */
    public boolean finishStopped() {
        return Retries.of(time, renaming::finishStopped);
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
        Retries.of(time, this::byTable).forEach((table, members) -> {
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
        PlainNames next = new PlainNames(destination, members);
        next.warnings().forEach(warnings);
        for (int round = 0; round < ROUNDS && !next.changes().isEmpty(); round++) {
            NameChanges changes = next.changes();
            renaming.carryOut(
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
        return Optional.ofNullable(byTable().get(table)).map(members -> new PlainNames(destination, members));
    }

    private Map<String, List<ListState>> byTable() {
        return new StateStore(destination)
                .lists(replication).stream()
                        .collect(Collectors.groupingBy(
                                list -> list.mapping().table(), TreeMap::new, Collectors.toList()));
    }

    /** A site of a combined table may have gone back to the first type, which then has a suffix. */
    private static boolean hasForked(ListState list) {
        return list.mapping().columns().stream().anyMatch(column -> column.version() > 1);
    }

    private static boolean isOn(ListSettings settings) {
        return settings.onRetype() == ListSettings.OnRetype.REPLACE;
    }
}

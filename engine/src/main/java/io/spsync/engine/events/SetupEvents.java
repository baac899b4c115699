package io.spsync.engine.events;

import static java.util.Objects.requireNonNullElse;

import io.spsync.core.destination.Destination;
import io.spsync.engine.Event;
import io.spsync.engine.Replication;
import io.spsync.engine.Shard;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.PendingEvents;
import io.spsync.engine.state.RunSetups;
import io.spsync.engine.state.RunSetups.Setup;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Records a change of the settings or of the signed-in identity, once for the whole replication. Config files of one
 * name, and shards with a sign-in each, are compared with their own last run, so that taking turns is no change.
 */
public record SetupEvents(Destination destination, EventLog log, Replication replication) {
    private static final int MAX_SETUPS = 200;

    /**
     * @param lists as they were stored before this run
     * @param onChange is run before a change is stored, so that a crash repeats it
     */
    public void record(Shard shard, String signIn, List<ListState> lists, Runnable onChange) {
        Setup now = new Setup(
                Uuids.of(requireNonNullElse(replication.origin(), "")).toString(),
                shard.index(),
                signIn,
                SettingDigests.of(replication));
        StateStore.untilAccepted(() -> {
            Stored<RunSetups> stored = new StateStore(destination)
                    .one(RunSetups.key(replication.name()), StateFormat.SETUPS, RunSetups::none);
            List<Setup> known = stored.value().setups();
            PendingEvents outbox = stored.value().events();
            if (!known.contains(now)) {
                if (!known.isEmpty()) {
                    onChange.run();
                }
                settingsChange(known, now).ifPresent(outbox::add);
                identityChange(known, now, lists).ifPresent(outbox::add);
                stored = stored.with(new RunSetups(updated(known, now), outbox)).save(destination);
            }
            log.flush(stored, outbox);
        });
    }

    private Optional<Event> settingsChange(List<Setup> known, Setup now) {
        if (known.isEmpty()) {
            return Optional.of(log.event(Event.Kind.RECORD_STARTED, "Events are recorded from here on."));
        }
        Map<String, String> before = known.stream()
                .filter(setup -> setup.origin().equals(now.origin()))
                .findFirst()
                .orElse(known.get(0))
                .settings();
        List<String> keys = Stream.concat(before.keySet().stream(), now.settings().keySet().stream())
                .filter(key -> !Objects.equals(before.get(key), now.settings().get(key)))
                .distinct()
                .sorted()
                .toList();
        return keys.isEmpty()
                ? Optional.empty()
                : Optional.of(log.event(
                        Event.Kind.SETTINGS_CHANGED, "The config changed in " + String.join(", ", keys) + "."));
    }

    /** A copy that an earlier release wrote has only its lists to say who read them. */
    private Optional<Event> identityChange(List<Setup> known, Setup now, List<ListState> lists) {
        List<String> before = known.stream()
                .filter(setup -> isSameRunner(setup, now))
                .findFirst()
                .map(setup -> List.of(setup.signIn()))
                .orElseGet(() -> known.isEmpty()
                        ? lists.stream().map(list -> list.settings().signIn()).toList()
                        : known.stream().map(Setup::signIn).toList());
        return before.isEmpty() || before.contains(now.signIn())
                ? Optional.empty()
                : Optional.of(log.event(
                        Event.Kind.IDENTITY_CHANGED,
                        "Another identity is signed in. The last one was " + before.get(0) + "."));
    }

    /** A file's settings hold for all its shards, so that only the first of them records a change. */
    private static List<Setup> updated(List<Setup> known, Setup now) {
        Stream<Setup> others = known.stream()
                .filter(setup -> !isSameRunner(setup, now))
                .map(setup -> setup.origin().equals(now.origin())
                        ? new Setup(setup.origin(), setup.shard(), setup.signIn(), now.settings())
                        : setup);
        return Stream.concat(Stream.of(now), others).limit(MAX_SETUPS).toList();
    }

    private static boolean isSameRunner(Setup one, Setup other) {
        return one.origin().equals(other.origin()) && one.shard() == other.shard();
    }
}

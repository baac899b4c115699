package io.spsync.app.desktop.store;

import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A replication with its secrets. Review shows this very value, its plan is made from it, and Save stores it.
 *
 * @param secrets by the variable that stands for each
 */
public record Proposal(SavedReplication replication, Map<String, String> secrets) {
    /** Whether a run of each would do the same. */
    public boolean runsLike(Proposal other) {
        return same(other, settings -> settings.without(SavedReplication.SCHEDULE));
    }

    public boolean hasDestinationOf(Proposal other) {
        return same(other, settings -> settings.only("destination"));
    }

    /**
     * What to store.
     *
     * @param before what it replaces; null for a new replication
     * @param location what its destination calls itself; empty if that was not reached
     */
    public SavedReplication succeeding(@Nullable Proposal before, String location) {
        SavedReplication last = before == null ? replication : before.replication;
        boolean sameCopy = before != null
                && (hasDestinationOf(before) || (!location.isEmpty() && location.equals(last.location())));
        String revision = UUID.randomUUID().toString();
        String newCopy = location.isEmpty() ? revision : location;
        return new SavedReplication(
                SavedReplication.FORMAT,
                replication.id(),
                replication.title(),
                revision,
                last.settingsVersion() + (before != null && runsLike(before) ? 0 : 1),
                sameCopy ? last.copy() : newCopy,
                sameCopy && location.isEmpty() ? last.location() : location,
                replication.settings(),
                replication.titles());
    }

    /** Leaves the secrets out. */
    @Override
    public String toString() {
        return replication.toString();
    }

    private boolean same(Proposal other, UnaryOperator<Settings> part) {
        Settings mine = part.apply(replication.settings());
        return mine.equals(part.apply(other.replication.settings()))
                && mine.variables().stream()
                        .allMatch(name -> Objects.equals(secrets.get(name), other.secrets.get(name)));
    }
}

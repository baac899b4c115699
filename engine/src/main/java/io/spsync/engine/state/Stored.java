package io.spsync.engine.state;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import java.util.List;

/** A state record's value with the revision that it was read at. */
public record Stored<T>(String key, long revision, T value, Codec<T> format) {
    /** A record that is not stored yet. */
    public static <T> Stored<T> absent(String key, T value, Codec<T> format) {
        return new Stored<>(key, StateChange.ABSENT, value, format);
    }

    public boolean exists() {
        return revision != StateChange.ABSENT;
    }

    public Stored<T> with(T newValue) {
        return new Stored<>(key, revision, newValue, format);
    }

    public StateChange change() {
        return new StateChange(key, revision, StateStore.encode(format.write.apply(value)));
    }

    public StateChange removal() {
        return new StateChange(key, revision, null);
    }

    /** Commits this record alone, and returns it at its new revision. */
    public Stored<T> save(Destination destination) {
        destination.commit(new Batch(List.of(), List.of(change())));
        return committed();
    }

    /** Commits its removal alone, if it is stored. */
    public void remove(Destination destination) {
        new StateStore(destination).commit(exists() ? List.of(removal()) : List.of());
    }

    /** This record once its {@link #change} is committed. */
    public Stored<T> committed() {
        return new Stored<>(key, revision + 1, value, format);
    }
}

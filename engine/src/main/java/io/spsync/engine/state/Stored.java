package io.spsync.engine.state;

import io.spsync.core.destination.StateChange;

/** A state record's value with the revision that it was read at. */
public record Stored<T>(String key, long revision, T value, Codec<T> format) {
    public boolean exists() {
        return revision != StateChange.ABSENT;
    }

    public Stored<T> with(T newValue) {
        return new Stored<>(key, revision, newValue, format);
    }

    public StateChange change() {
        return new StateChange(key, revision, StateStore.encode(format.write.apply(value)));
    }

    /** This record once its {@link #change} is committed. */
    public Stored<T> committed() {
        return new Stored<>(key, revision + 1, value, format);
    }
}

package io.spsync.engine.sync;

import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.engine.events.EventLog;
import io.spsync.engine.state.ListIdentity;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.StateStore;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A replication's copy, as one command works on it. It needs nothing of SharePoint. */
public record CopyContext(Destination destination, String replication, Timekeeper time, EventLog events) {
    /** @param signIn null for a command that does not sign in */
    public static CopyContext of(
            Destination destination, String replication, Timekeeper time, @Nullable String signIn) {
        return new CopyContext(destination, replication, time, new EventLog(destination, replication, time, signIn));
    }

    public StateStore store() {
        return new StateStore(destination);
    }

    public List<ListState> lists() {
        return store().lists(replication);
    }

    public ListKey key(ListState list) {
        return key(list.identity());
    }

    public ListKey key(ListIdentity list) {
        return ListKey.of(replication, list);
    }

    /** Works on the list as it is stored once its lock is held. Fails if another run holds that. */
    public void locked(ListKey key, String subject, Consumer<StoredList> work) {
        under(key.lock(destination, subject), key, work);
    }

    /** The same, but returns false if another run holds the lock. */
    public boolean ifUnlocked(ListKey key, Consumer<StoredList> work) {
        Optional<Destination.Lock> free = destination.tryLock(key.state());
        free.ifPresent(lock -> under(lock, key, work));
        return free.isPresent();
    }

    /**
     * Does upkeep that the next run would repeat, unless this one was stopped. Returns the warning, with the cause after
     * it, if the work still fails after its retries.
     */
    public Optional<String> tryOrWarn(String warning, Runnable work) {
        try {
            if (!Thread.currentThread().isInterrupted()) {
                Retries.run(time, work);
            }
            return Optional.empty();
        } catch (SyncException failure) {
            return Optional.of(warning + " " + failure.problem());
        }
    }

    private void under(Destination.Lock lock, ListKey key, Consumer<StoredList> work) {
        try (lock) {
            work.accept(new StoredList(this, key));
        }
    }
}

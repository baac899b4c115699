package io.spsync.lake.storage;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.ReadOnlyGuard;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.lease.Leases;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A destination's storage, state and locks: all of a {@code WholeRowStore} but its tables. A method that the store also
 * has means the same here.
 */
public final class Lake implements AutoCloseable {
    /** Holds all that is no table. No table's name starts like this, and Spark and Hive pass over such folders. */
    public static final String OWN_FOLDER = "_spsync/";

    private final Storage storage;
    private final @Nullable LocalStorage folder;
    private final boolean readOnly;
    private final Capabilities declared;
    private final StateFiles state;
    private final Leases leases;
    private final Set<Destination.Lock> fileLocks = ConcurrentHashMap.newKeySet();

    /** It closes the storage. */
    public Lake(Storage storage, DestinationSettings settings, Capabilities declared) {
        this.readOnly = settings.readOnly();
        this.storage = readOnly ? new ReadOnlyStorage(storage) : storage;
        this.folder = storage instanceof LocalStorage local ? local : null;
        this.declared = declared;
        this.state = new StateFiles(this.storage);
        this.leases = new Leases(state, settings.time());
    }

    public static Lake open(DestinationSettings settings, Capabilities declared) {
        return new Lake(Storages.open(settings), settings, declared);
    }

    /** It refuses changes when the settings are read-only. */
    public Storage storage() {
        return storage;
    }

    /** In a folder the system holds the locks, so that a killed run keeps nobody waiting. */
    public Capabilities capabilities() {
        return new Capabilities(
                declared.names(),
                declared.values(),
                declared.commits(),
                folder == null ? Capabilities.Locking.LEASED : Capabilities.Locking.HELD,
                declared.reporting(),
                declared.search(),
                declared.upkeep());
    }

    public String location() {
        return folder == null ? storage.uri() : folder.root().toString();
    }

    public Optional<Destination.Lock> tryLock(String name) {
        ReadOnlyGuard.check(readOnly, location());
        return folder == null ? leases.tryLock(name) : folder.tryLock(name).map(this::untilClosed);
    }

    /** To call before each change to a table. It fails for a reader, and for a writer that has lost a lease. */
    public void checkMayWrite() {
        ReadOnlyGuard.check(readOnly, location());
        leases.checkHeld();
    }

    public List<StateRecord> state(String keyPrefix) {
        return Leases.without(state.startingWith(keyPrefix));
    }

    public boolean changeState(StateChange change) {
        return state.change(change);
    }

    @Override
    public void close() {
        fileLocks.forEach(Destination.Lock::close);
        leases.close();
        storage.close();
    }

    private Destination.Lock untilClosed(Destination.Lock lock) {
        fileLocks.add(lock);
        return () -> {
            fileLocks.remove(lock);
            lock.close();
        };
    }
}

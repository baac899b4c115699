package io.spsync.engine.state;

import io.spsync.core.destination.StateChange;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;

/**
 * What a destination keeps of the people who were erased from it, for all its replications. The hashes are one set, so
 * nothing here leads from a login to an anonymous person. Both collections only grow.
 */
public final class ErasureRecord {
    public static final String PREFIX = "erased-people/";

    /** Under it, a list notes that it has met an erased person whose account the record lacks. */
    public static final String MET = PREFIX + "met/";

    String salt = "";
    final Set<String> hashes = new TreeSet<>();
    final Map<String, String> accounts = new TreeMap<>();
    final PendingEvents events = new PendingEvents();
    boolean pending;
    boolean remnants;

    public static Stored<ErasureRecord> read(StateStore store) {
        return store.one(PREFIX + "record", StateFormat.ERASURES, ErasureRecord::new);
    }

    /** The change that leaves such a note. */
    public static StateChange metIn(StateStore store, ListKey list) {
        return store.one(MET + list.path(), Codec.FLAG, () -> true).change();
    }

    /** Random, and made at first use. */
    public synchronized String salt() {
        if (salt.isEmpty()) {
            salt = UUID.randomUUID().toString();
        }
        return salt;
    }

    /** Salted hashes of their logins, emails and names. */
    public Set<String> hashes() {
        return Collections.unmodifiableSet(hashes);
    }

    public void addHash(String hash) {
        hashes.add(hash);
    }

    /** The anonymous login of each account, by its site collection and its number there. */
    public Map<String, String> accounts() {
        return Collections.unmodifiableMap(accounts);
    }

    /** An account keeps the first anonymous login that it was given. */
    public void addAccount(String account, String anonymousLogin) {
        accounts.putIfAbsent(account, anonymousLogin);
    }

    public PendingEvents events() {
        return events;
    }

    /** Whether some list or table may still hold one of them. */
    public boolean pending() {
        return pending;
    }

    /** Whether the files of the shared tables may. */
    public boolean remnants() {
        return remnants;
    }

    public void begin(boolean leavesRemnants) {
        pending = true;
        remnants |= leavesRemnants;
    }

    public void end() {
        pending = false;
        remnants = false;
    }
}

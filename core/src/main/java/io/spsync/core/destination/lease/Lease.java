package io.spsync.core.destination.lease;

import io.spsync.core.Due;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** One taken lease. */
final class Lease implements Destination.Lock {
    private static final Duration RENEW_WITH_LEFT = Leases.TERM.multipliedBy(2).dividedBy(3);

    private final LeaseRecords records;
    private final Timekeeper time;
    private final String key;
    private final String holder;
    private final Runnable onClose;
    private long revision;
    private volatile Instant until = Instant.MIN;
    private volatile boolean open;
    private volatile boolean lost;

    Lease(LeaseRecords records, Timekeeper time, String key, String holder, Runnable onClose) {
        this.records = records;
        this.time = time;
        this.key = key;
        this.holder = holder;
        this.onClose = onClose;
    }

    synchronized boolean take() {
        Optional<StateRecord> stored = records.read(key);
        // A tenure of our own was left by a change whose reply never came.
        if (stored.flatMap(LeaseTerm::of)
                .filter(tenure -> !tenure.holder().equals(holder) && !Due.at(tenure.until(), Leases.TERM, time.now()))
                .isPresent()) {
            return false;
        }
        revision = stored.map(StateRecord::revision).orElse(StateChange.ABSENT);
        open = extend();
        return open;
    }

    void renewIfDue() {
        if (isDue()) {
            synchronized (this) {
                if (isDue() && !extend()) {
                    lost = true;
                }
            }
        }
    }

    boolean blocksWrites() {
        return open && lost;
    }

    @Override
    public boolean lost() {
        return lost;
    }

    @Override
    public synchronized void close() {
        if (!open) {
            return;
        }
        open = false;
        // A stopped run frees its lists too, and an interrupted thread could send nothing.
        boolean interrupted = Thread.interrupted();
        try {
            lost = lost || !store(LeaseTerm.FREE);
        } catch (SyncException unreachable) {
            lost = !until.isAfter(time.now());
        } finally {
            onClose.run();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean isDue() {
        return open
                && !lost
                && (time.now().plus(RENEW_WITH_LEFT).isAfter(until) || Due.at(until, Leases.TERM, time.now()));
    }

    private boolean extend() {
        Instant next = time.now().plus(Leases.TERM).truncatedTo(ChronoUnit.SECONDS);
        boolean stored = store(new LeaseTerm(holder, next).text());
        if (stored) {
            until = next;
        }
        return stored;
    }

    private boolean store(String value) {
        if (change(value)) {
            return true;
        }
        // An earlier change of ours may have been stored though it seemed to fail.
        Optional<StateRecord> ours = records.read(key)
                .filter(record -> LeaseTerm.of(record)
                        .filter(tenure -> tenure.holder().equals(holder))
                        .isPresent());
        ours.ifPresent(record -> revision = record.revision());
        return ours.isPresent() && change(value);
    }

    private boolean change(String value) {
        boolean changed = records.change(new StateChange(key, revision, value));
        revision += changed ? 1 : 0;
        return changed;
    }
}

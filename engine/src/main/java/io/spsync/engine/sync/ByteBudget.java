package io.spsync.engine.sync;

import io.spsync.core.SyncException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * Bounds the bytes of the items that all workers hold between reading and storing them. Waiters are served in order, and
 * one that asks for more than the whole budget gets it alone. To rule out deadlock, a thread may wait only while no
 * reservation depends on it to be released.
 */
public final class ByteBudget {
    /** The rest of the heap takes the rows made from the items, the stored rows and the drivers' buffers. */
    public static final ByteBudget OF_HEAP = new ByteBudget(Runtime.getRuntime().maxMemory() / 5);

    /** What to reserve for a reply of which nothing is known yet. */
    public static final long FIRST_GUESS = 2L << 20;

    private final long limit;
    private final Deque<Reservation> waiting = new ArrayDeque<>();
    private long used;

    ByteBudget(long limit) {
        this.limit = limit;
    }

    /** Waits for room. */
    public synchronized Reservation reserve(long bytes) {
        Reservation reservation = new Reservation();
        waiting.addLast(reservation);
        try {
            while (!reservation.equals(waiting.getFirst()) || !hasRoomFor(bytes)) {
                wait();
            }
            reservation.resize(bytes);
            return reservation;
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw SyncException.cancelled();
        } finally {
            waiting.remove(reservation);
            notifyAll();
        }
    }

    /** Empty when it would have to wait. */
    synchronized Optional<Reservation> tryReserve(long bytes) {
        return waiting.isEmpty() && hasRoomFor(bytes) ? Optional.of(overdraw(bytes)) : Optional.empty();
    }

    /** For a thread that may not wait. Others wait the longer. */
    public Reservation overdraw(long bytes) {
        Reservation reservation = new Reservation();
        reservation.resize(bytes);
        return reservation;
    }

    synchronized long used() {
        return used;
    }

    private boolean hasRoomFor(long bytes) {
        return used == 0 || used + bytes <= limit;
    }

    /** Bytes that count against the budget until it is closed. */
    public final class Reservation implements AutoCloseable {
        private long bytes;

        private Reservation() {}

        /** Replaces an estimate by the true size. It never waits, since those bytes are in memory already. */
        public void resize(long newBytes) {
            synchronized (ByteBudget.this) {
                used += newBytes - bytes;
                bytes = newBytes;
                ByteBudget.this.notifyAll();
            }
        }

        @Override
        public void close() {
            resize(0);
        }
    }
}

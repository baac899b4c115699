package io.spsync.warehouse;

import static java.util.Objects.requireNonNull;

import io.spsync.core.SyncException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets threads share a statement: all who ask while one trip is under way go together on the next. So nobody is given
 * an answer older than the question, and twelve lists cost about as many statements as two.
 */
final class RequestCoalescer<Q, A> {
    private final Function<List<Q>, List<A>> trip;
    private final Queue<Seat<Q, A>> waiting = new ConcurrentLinkedQueue<>();
    private final ReentrantLock wheel = new ReentrantLock();

    /** @param trip answers the questions, in their order */
    RequestCoalescer(Function<List<Q>, List<A>> trip) {
        this.trip = trip;
    }

    A ask(Q question) {
        Seat<Q, A> seat = new Seat<>(question);
        waiting.add(seat);
        try {
            wheel.lockInterruptibly();
        } catch (InterruptedException stopped) {
            waiting.remove(seat);
            Thread.currentThread().interrupt();
            throw SyncException.cancelled();
        }
        try {
            if (seat.outcome == null) {
                drive(seat);
            }
            return requireNonNull(seat.outcome).get();
        } finally {
            wheel.unlock();
        }
    }

    private void drive(Seat<Q, A> driver) {
        List<Seat<Q, A>> seats = new ArrayList<>();
        for (Seat<Q, A> next = waiting.poll(); next != null; next = waiting.poll()) {
            seats.add(next);
        }
        try {
            List<A> answers =
                    trip.apply(seats.stream().map(seat -> seat.question).toList());
            for (int i = 0; i < seats.size(); i++) {
                A answer = answers.get(i);
                seats.get(i).outcome = () -> answer;
            }
        } catch (RuntimeException failure) {
            for (Seat<Q, A> seat : seats) {
                // A stop is the driver's own: the others may be freeing their leases.
                if (Thread.currentThread().isInterrupted() && !seat.equals(driver)) {
                    waiting.add(seat);
                } else {
                    seat.outcome = () -> {
                        throw failure;
                    };
                }
            }
        }
    }

    private static final class Seat<Q, A> {
        final Q question;

        @Nullable
        Supplier<A> outcome;

        Seat(Q question) {
            this.question = question;
        }
    }
}

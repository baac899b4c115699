package io.spsync.engine.sync;

import io.spsync.core.SyncException;
import io.spsync.core.source.Page;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one read, fetched ahead on a thread of their own while earlier ones are written. Each counts against the
 * budget from before its request until {@link #release}.
 */
public final class PagePrefetcher implements AutoCloseable {
    private static final long MAX_BYTES_AHEAD = 8L << 20;
    private static final Duration STOP_WAIT = Duration.ofSeconds(2);

    private record Fetched(Page page, ByteBudget.Reservation reservation) {}

    private final Function<@Nullable String, Page> read;
    private final int ahead;
    private final ByteBudget budget;
    private final Deque<Fetched> ready = new ArrayDeque<>();
    private final List<ByteBudget.Reservation> taken = new ArrayList<>();
    private @Nullable String position;
    private @Nullable Thread fetcher;
    private @Nullable Throwable failure;
    private long readyBytes;
    private long expectedBytes = ByteBudget.FIRST_GUESS;
    private boolean awaitsBudget;
    private boolean closed;

    public PagePrefetcher(Function<@Nullable String, Page> read, @Nullable String from, int ahead) {
        this(read, from, ahead, ByteBudget.OF_HEAP);
    }

    PagePrefetcher(Function<@Nullable String, Page> read, @Nullable String from, int ahead, ByteBudget budget) {
        this.read = read;
        this.position = from;
        this.ahead = ahead;
        this.budget = budget;
    }

    /**
     * Waits for the next page, or throws what stopped the read there. Not to be called after the last.
     *
     * @return empty when the budget has no room until the pages taken so far are released, so never right after that
     */
    public Optional<Page> next() {
        Optional<Fetched> next = fetcher == null ? fetchHere() : take();
        next.ifPresent(fetched -> taken.add(fetched.reservation()));
        return next.map(Fetched::page);
    }

    /** The pages taken so far are no longer in use. */
    public void release() {
        taken.forEach(ByteBudget.Reservation::close);
        taken.clear();
    }

    public synchronized boolean hasReady() {
        return !ready.isEmpty();
    }

    /** Returns once the reader is free for other work or, if a request will not be interrupted, soon after. */
    @Override
    public void close() {
        release();
        discardReady();
        if (fetcher != null) {
            fetcher.interrupt();
            try {
                fetcher.join(STOP_WAIT.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Most reads end with their first page, which is not worth a thread. */
    private Optional<Fetched> fetchHere() {
        Optional<Fetched> fetched = (taken.isEmpty()
                        ? Optional.of(budget.reserve(expectedBytes))
                        : budget.tryReserve(expectedBytes))
                .map(this::fetch);
        if (ahead > 0 && fetched.filter(first -> goesOn(first.page())).isPresent()) {
            fetcher = new Thread(this::fetchAhead, "spsync-fetch");
            fetcher.setDaemon(true);
            fetcher.start();
        }
        return fetched;
    }

    private Fetched fetch(ByteBudget.Reservation reservation) {
        try {
            Page page = read.apply(position);
            position = page.position();
            expectedBytes = page.bytes();
            reservation.resize(page.bytes());
            return new Fetched(page, reservation);
        } catch (RuntimeException | Error e) {
            reservation.close();
            throw e;
        }
    }

    private static boolean goesOn(Page page) {
        return !page.last() && page.learned().isEmpty();
    }

    private void fetchAhead() {
        try {
            boolean more = true;
            while (more) {
                more = put(fetch(budget.tryReserve(expectedBytes).orElseGet(this::awaitBudget)));
                if (more) {
                    awaitRoom();
                }
            }
        } catch (InterruptedException stopped) {
            // Nobody is waiting for more.
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    private ByteBudget.Reservation awaitBudget() {
        setAwaitsBudget(true);
        try {
            return budget.reserve(expectedBytes);
        } finally {
            setAwaitsBudget(false);
        }
    }

    private synchronized void setAwaitsBudget(boolean awaits) {
        awaitsBudget = awaits;
        notifyAll();
    }

    /** Returns whether there is more to fetch. */
    private synchronized boolean put(Fetched fetched) {
        if (closed) {
            fetched.reservation().close();
            return false;
        }
        ready.addLast(fetched);
        readyBytes += fetched.page().bytes();
        notifyAll();
        return goesOn(fetched.page());
    }

    private synchronized void awaitRoom() throws InterruptedException {
        while (ready.size() >= ahead || readyBytes >= MAX_BYTES_AHEAD) {
            wait();
        }
    }

    private synchronized void discardReady() {
        closed = true;
        ready.forEach(fetched -> fetched.reservation().close());
        ready.clear();
    }

    private synchronized void fail(Throwable cause) {
        failure = cause;
        notifyAll();
    }

    private synchronized Optional<Fetched> take() {
        try {
            while (ready.isEmpty()) {
                if (failure instanceof Error error) {
                    throw error;
                }
                if (failure instanceof RuntimeException exception) {
                    throw exception;
                }
                if (awaitsBudget && !taken.isEmpty()) {
                    return Optional.empty();
                }
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw SyncException.cancelled();
        }
        Fetched fetched = ready.removeFirst();
        readyBytes -= fetched.page().bytes();
        notifyAll();
        return Optional.of(fetched);
    }
}

package io.spsync.engine.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.spsync.core.source.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ByteBudgetTest {
    private static final long PAGE = ByteBudget.FIRST_GUESS;
    private static final int PAGES = 50;

    @ParameterizedTest
    @ValueSource(ints = {0, 4})
    void readersThatGatherAllTheyCanStayWithinTheBudgetAndAllFinish(int ahead) throws Exception {
        ByteBudget budget = new ByteBudget(5 * PAGE);
        AtomicLong peak = new AtomicLong();
        Callable<List<Integer>> reader = () -> {
            List<Integer> seen = new ArrayList<>();
            try (PagePrefetcher pages = new PagePrefetcher(
                    position -> {
                        peak.accumulateAndGet(budget.used(), Math::max);
                        return page(position);
                    },
                    null,
                    ahead,
                    budget)) {
                while (seen.size() < PAGES) {
                    Optional<Page> next = pages.next();
                    if (next.isEmpty()) {
                        pages.release();
                    }
                    seen.addAll(next.or(pages::next).orElseThrow().deleted());
                }
            }
            return seen;
        };

        ExecutorService workers = Executors.newFixedThreadPool(12);
        try {
            for (Future<List<Integer>> done : workers.invokeAll(
                    IntStream.range(0, 12).mapToObj(n -> reader).toList())) {
                assertThat(done.get())
                        .isEqualTo(IntStream.rangeClosed(1, PAGES).boxed().toList());
            }
        } finally {
            workers.shutdownNow();
        }

        assertThat(peak.get()).isBetween(PAGE, 5 * PAGE);
        assertThat(budget.used()).isZero();
    }

    @Test
    void aRequestForMoreThanTheBudgetGetsItAloneAndIsNotOvertaken() throws Exception {
        ByteBudget budget = new ByteBudget(100);
        ByteBudget.Reservation first = budget.reserve(10);
        List<Long> served = new CopyOnWriteArrayList<>();

        Thread large = waiter(budget, 500, served);
        Thread small = waiter(budget, 1, served);
        assertThat(budget.tryReserve(1)).isEmpty();
        first.close();
        large.join();
        small.join();

        assertThat(served).containsExactly(500L, 1L);
    }

    @Test
    void aReadThatFailsOrIsAbandonedGivesItsBytesBack() {
        ByteBudget budget = new ByteBudget(100 * PAGE);
        try (PagePrefetcher failing = new PagePrefetcher(
                position -> {
                    throw new IllegalStateException();
                },
                null,
                4,
                budget)) {
            assertThatIllegalStateException().isThrownBy(failing::next);
        }
        try (PagePrefetcher abandoned = new PagePrefetcher(ByteBudgetTest::page, null, 4, budget)) {
            assertThat(abandoned.next()).isPresent();
            assertThat(abandoned.next()).isPresent();
        }

        // This is granted only once nothing else is reserved.
        budget.reserve(100 * PAGE).close();
        assertThat(budget.used()).isZero();
    }

    /** Returns once the thread waits for the budget. */
    private static Thread waiter(ByteBudget budget, long bytes, List<Long> served) throws InterruptedException {
        Thread thread = new Thread(() -> {
            ByteBudget.Reservation reservation = budget.reserve(bytes);
            served.add(budget.used());
            reservation.close();
        });
        thread.start();
        while (thread.getState() != Thread.State.WAITING) {
            Thread.sleep(1);
        }
        return thread;
    }

    private static Page page(@Nullable String position) {
        int number = position == null ? 1 : Integer.parseInt(position) + 1;
        return new Page(
                List.of(), List.of(number), Integer.toString(number), number == PAGES, PAGE, Set.of(), Map.of());
    }
}

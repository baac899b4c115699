package io.spsync.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RequestCoalescerTest {
    @Test
    void thoseWhoAskDuringATripShareTheNextAndEachGetsItsOwnAnswer() throws InterruptedException {
        List<List<Integer>> trips = new CopyOnWriteArrayList<>();
        Map<Integer, Integer> answers = new ConcurrentHashMap<>();
        List<Thread> others = new ArrayList<>();
        RequestCoalescer<Integer, Integer> pool = new RequestCoalescer<>(questions -> {
            trips.add(questions);
            for (Thread other : trips.size() == 1 ? others : List.<Thread>of()) {
                other.start();
                while (other.getState() != Thread.State.WAITING) {
                    LockSupport.parkNanos(1_000_000);
                }
            }
            return questions.stream().map(question -> -question).toList();
        });
        IntStream.of(2, 3, 4).forEach(n -> others.add(new Thread(() -> answers.put(n, pool.ask(n)))));

        assertThat(pool.ask(1)).isEqualTo(-1);
        for (Thread other : others) {
            other.join();
        }

        assertThat(trips).containsExactly(List.of(1), List.of(2, 3, 4));
        assertThat(answers).isEqualTo(Map.of(2, -2, 3, -3, 4, -4));
    }
}

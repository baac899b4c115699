package io.spsync.app.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.app.health.ListHealth;
import io.spsync.app.schedule.Schedule;
import io.spsync.app.schedule.Scheduler;
import io.spsync.engine.ListName;
import io.spsync.testkit.sync.FakeTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a long-running process does when its clock, which was ahead, is put right. */
class ClockPutBackTest {
    private static final Duration LEAD = Duration.ofDays(30);

    private final FakeTime time = new FakeTime();
    private final Instant now = time.now();

    @Test
    void theNextRunStartsAtOnceAndTheScheduleGoesOnFromThere() {
        time.clock().advance(LEAD);
        List<Duration> starts = new ArrayList<>();

        assertThatThrownBy(() -> new Scheduler(Schedule.parse("5m"), time).repeat(time.now(), due -> {}, () -> {
                    starts.add(Duration.between(now, time.now()));
                    if (starts.size() == 1) {
                        time.clock().advance(LEAD.negated());
                    } else if (starts.size() == 3) {
                        Thread.currentThread().interrupt();
                    }
                }))
                .hasMessageContaining("stopped");

        assertThat(Thread.interrupted()).isTrue();
        assertThat(starts).containsExactly(LEAD, Duration.ZERO, Duration.ofMinutes(5));
    }

    @Test
    void quotaThatWasSpentInTheFutureHoldsNoPollBack() {
        QuotaBudget budget = new QuotaBudget(1000);
        budget.spend(1, now.plus(LEAD), true);
        budget.spend(1, now, true);

        assertThat(budget.opens()).isBefore(now);
    }

    @Test
    void aListThatWasLastCurrentInTheFutureIsStale() {
        Instant since = now.plus(LEAD);
        ListHealth listHealth =
                new ListHealth(new ListName("", "Projects", "p"), since, since.plusSeconds(60), true, null);

        assertThat(listHealth.isStale(now)).isTrue();
    }
}

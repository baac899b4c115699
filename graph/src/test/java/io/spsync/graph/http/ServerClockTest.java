package io.spsync.graph.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ServerClockTest {
    private static final Instant LOCAL = Instant.parse("2025-03-04T10:00:00Z");

    private final ServerClock clock = new ServerClock();

    @Test
    void theLatestReplyTellsHowFarThisMachineIsAhead() {
        clock.note("Sun, 02 Mar 2025 10:00:00 GMT", LOCAL);
        assertThat(clock.error()).isEqualTo(Duration.ofDays(2));

        clock.note("Tue, 04 Mar 2025 13:00:00 GMT", LOCAL);
        clock.note(null, LOCAL);
        assertThat(clock.error()).isEqualTo(Duration.ofHours(-3));
    }

    @Test
    void withoutAReadableDateThereIsNoError() {
        assertThat(clock.error()).isZero();
        clock.note("yesterday", LOCAL);
        assertThat(clock.error()).isZero();
    }
}

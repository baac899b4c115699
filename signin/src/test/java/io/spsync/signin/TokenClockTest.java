package io.spsync.signin;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Credential;
import io.spsync.core.Secret;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class TokenClockTest {
    @Test
    void aTokenFromWhenTheClockWasAheadIsReplacedOnce() {
        FakeTime time = new FakeTime();
        AtomicInteger issued = new AtomicInteger();
        Credential credential = new RenewingCredential(
                fresh -> new TokenSource.Issued(
                        new Secret("token" + issued.incrementAndGet()),
                        time.now().plusSeconds(3600),
                        "app"),
                time);
        credential.token();

        time.sleep(Duration.ofDays(-365));

        assertThat(credential.token().reveal()).isEqualTo("token2");
        assertThat(credential.token().reveal()).isEqualTo("token2");
    }
}

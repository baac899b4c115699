package io.spsync.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import io.spsync.testkit.store.StoreFixture;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

class MissingServerTest {
    @Test
    void theWholeSuiteIsSkippedAndNothingFails() {
        Events tests = EngineTestKit.engine("junit-jupiter")
                .selectors(selectClass(WithoutItsServer.class))
                .execute()
                .testEvents();
        assertThat(tests.aborted().count())
                .isPositive()
                .isEqualTo(tests.started().count());
    }

    static class WithoutItsServer implements Conformance {
        @Override
        public StoreFixture newStore() {
            return Assumptions.abort("The server is down.");
        }
    }
}

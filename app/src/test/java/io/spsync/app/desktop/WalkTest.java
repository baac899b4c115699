package io.spsync.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.Values;
import java.util.stream.LongStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded random walks through the real pages. {@code -Dspsync.walks=100} takes more of them. */
class WalkTest {
    @RegisterExtension
    final AppFixture desk = new AppFixture();

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("spsync.walks", 5));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyPageAndEveryCopyIsAsTheUserChose(long seed) {
        desk.projects.edit(1, Values.of().number("Budget", 100).text("Account", ExpectedCopy.TEXT));
        desk.staff.edit(1, Values.of().text("Phone", ExpectedCopy.TEXT));

        assertThat(new Walk(desk, seed).take(150)).containsAnyOf("save", "save and run");
    }
}

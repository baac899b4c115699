package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.Discovery;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Memory;
import io.spsync.engine.RunOptions;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Fault;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Switch;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Rig;
import java.time.Duration;
import java.util.function.UnaryOperator;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What {@code discover} foretells, against what the sandbox charges. */
class QuotaEstimateTest implements InMemory {
    @Test
    void anEmptyListAListWithoutDeltaAndLookupsIntoLongAndUncopiedLists(Rig rig) {
        SpList clients = rig.site().addList("Clients").generate(1200, id -> Values.title("Client"));
        SpList regions = rig.site()
                .addList("Regions")
                .addColumn("Code", ColumnSpec.text())
                .generate(1, id -> Values.title("Region"));
        SpList old = rig.site().addList("Old").generate(1, id -> Values.title("Old"));
        rig.site().addList("Empty");
        rig.site()
                .addList("Orders")
                .addColumn("Client", ColumnSpec.lookup(clients))
                .addColumn("Region", ColumnSpec.lookup(regions, "Code"))
                .add(Values.title("Order").lookup("Client", 1).lookup("Region", 1));
        rig.server()
                .faults()
                .always(request -> request.isDelta() && request.isFor(old), Fault.error(403, "accessDenied"));
        rig.configure(config -> config.list("Clients").list("Old").list("Empty").list("Orders"));

        assertForetold(rig);
    }

    enum Target {
        READABLE,
        EMPTY,
        EMPTIED,
        WITHOUT_DELTA,
        REFUSED,
        DELETED
    }

    @ParameterizedTest
    @EnumSource
    void aLookupsTarget(Target target, Rig rig) {
        addLookup(rig, target, UnaryOperator.identity());

        assertForetold(rig);
    }

    @ParameterizedTest
    @EnumSource(names = {"READABLE", "WITHOUT_DELTA"})
    void aMaskedLookupsTarget(Target target, Rig rig) {
        addLookup(rig, target, config -> config.masking(ListSettings.Mask.HASH, "Client"));

        assertPollsForetold(rig);
    }

    @Test
    void listsThatHaveYetToBeCopiedAreCounted(Rig rig) {
        rig.site().addList("Copied");
        rig.run();
        rig.site().addList("New");

        assertThat(rig.discover().unsizedLists()).isEqualTo(1);
    }

    @Test
    void aListThatFails(Rig rig) {
        rig.site().addList("Closed").set(Switch.Answers.FORBIDDEN);
        rig.failingRun();

        assertThat(rig.discover().idleUnits())
                .isEqualTo(rig.attempt(RunOptions.DEFAULT).usage().units());
    }

    private static void addLookup(Rig rig, Target target, UnaryOperator<Config> settings) {
        int count = target == Target.EMPTY ? 0 : target == Target.WITHOUT_DELTA ? 1200 : 1;
        SpList clients = rig.site().addList("Clients").generate(count, id -> Values.title("Client"));
        rig.site()
                .addList("Orders")
                .addColumn("Client", ColumnSpec.lookup(clients))
                .generate(
                        1100,
                        id -> count == 0
                                ? Values.title("Order")
                                : Values.title("Order").lookup("Client", 1));
        rig.configure(settings);
        switch (target) {
            case READABLE, EMPTY -> {}
            case EMPTIED -> {
                rig.run();
                clients.delete(1);
                rig.time().clock().advance(Duration.ofDays(1));
            }
            case WITHOUT_DELTA -> clients.set(Switch.Delta.FORBIDDEN);
            case REFUSED -> {
                clients.set(Switch.Answers.FORBIDDEN);
                rig.configure(config -> config.list("Orders"));
            }
            case DELETED -> rig.site().deleteList(clients);
        }
    }

    @Test
    void theSampleCompany(Rig rig) {
        rig.useSampleCompany();

        assertForetold(rig);
    }

    private static void assertForetold(Rig rig) {
        Discovery foretold = assertPollsForetold(rig);
        rig.time().clock().advance(Duration.ofDays(1));
        assertThat(rig.run().usage().units())
                .isCloseTo(foretold.idleUnits() + foretold.dailyUnits(), Percentage.withPercentage(15));
    }

    private static Discovery assertPollsForetold(Rig rig) {
        rig.run();
        rig.run();
        Discovery foretold = rig.discover();
        Memory memory = new Memory(Duration.ofMinutes(5));
        rig.oneThread().engine(rig.store()::open, engine -> {
            assertThat(engine.poll(RunOptions.DEFAULT, memory).usage().units()).isEqualTo(foretold.idleUnits());
            return assertThat(engine.poll(RunOptions.DEFAULT, memory).usage().units())
                    .isEqualTo(foretold.pollUnits());
        });
        return foretold;
    }
}

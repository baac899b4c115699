package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.Discovery;
import io.spsync.engine.Memory;
import io.spsync.engine.RunOptions;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Fault;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Rig;
import java.time.Duration;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;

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

    @Test
    void theSampleCompany(Rig rig) {
        rig.useSampleCompany();

        assertForetold(rig);
    }

    private static void assertForetold(Rig rig) {
        rig.run();
        rig.run();
        Discovery foretold = rig.discover();
        Memory memory = new Memory(Duration.ofMinutes(5));
        rig.oneThread().engine(rig.store()::open, engine -> {
            assertThat(engine.poll(RunOptions.DEFAULT, memory).usage().units()).isEqualTo(foretold.idleUnits());
            return assertThat(engine.poll(RunOptions.DEFAULT, memory).usage().units())
                    .isEqualTo(foretold.pollUnits());
        });
        rig.time().clock().advance(Duration.ofDays(1));
        assertThat(rig.run().usage().units())
                .isCloseTo(foretold.idleUnits() + foretold.dailyUnits(), Percentage.withPercentage(15));
    }
}

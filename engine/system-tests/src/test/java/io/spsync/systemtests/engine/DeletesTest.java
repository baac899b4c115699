package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.engine.RunOptions;
import io.spsync.sandbox.Fault;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Rig;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeletesTest implements InMemory {
    private static final RunOptions ALLOWED = new RunOptions(List.of(), false, true);

    private static SpList copied(Rig rig, int items) {
        SpList list = rig.site().addList("Projects").generate(items, id -> Values.title("Item " + id));
        rig.run();
        return list;
    }

    @Test
    void anExpiredCursorIsFollowedByASweep(Rig rig) {
        SpList list = copied(rig, 3);
        list.delete(2);
        list.expireCursors();
        assertThat(rig.run().lists().get(0).deleted()).isEqualTo(1);
        assertThat(rig.liveIds("sales_projects")).containsExactly(1, 3);
    }

    @Test
    void aDeleteThatDeltaMissesIsFoundWithinADay(Rig rig) {
        copied(rig, 3).deleteUnreported(2);
        rig.run();
        assertThat(rig.liveIds("sales_projects")).hasSize(3);
        rig.time().clock().advance(Duration.ofDays(1));
        rig.run();
        assertThat(rig.liveIds("sales_projects")).containsExactly(1, 3);
    }

    @Test
    void aListingThatFailsDeletesNothing(Rig rig) {
        SpList list = copied(rig, 30);
        list.deleteUnreported(2);
        rig.tenant().maxPageSize(10);
        rig.time().clock().advance(Duration.ofDays(1));
        rig.server()
                .faults()
                .always(
                        request -> request.isFor(list) && request.query().contains("skiptoken"),
                        Fault.error(500, "generalException"));
        assertThat(rig.failingRun().code()).isEqualTo(ErrorCode.SOURCE_UNAVAILABLE);
        assertThat(rig.liveIds("sales_projects")).hasSize(30);
    }

    @ParameterizedTest
    @CsvSource({"300, 151, true", "300, 150, false", "150, 100, false", "150, 101, true", "2, 2, true"})
    void theGuardTripsOnAllRowsOrOnOverHalfAndOverAHundred(int items, int vanished, boolean trips, Rig rig) {
        SpList list = copied(rig, items);
        IntStream.rangeClosed(1, vanished).forEach(list::deleteUnreported);
        list.expireCursors();
        if (trips) {
            assertThat(rig.failingRun())
                    .hasMessageContainingAll("permission", "their own items", "--allow-mass-delete");
            assertThat(rig.failingRun().code()).isEqualTo(ErrorCode.MASS_DELETE);
            assertThat(rig.liveIds("sales_projects")).hasSize(items);
        }
        rig.run(trips ? ALLOWED : RunOptions.DEFAULT);
        assertThat(rig.liveIds("sales_projects")).hasSize(items - vanished);
    }

    @Test
    void reportedDeletesNeverMeetTheGuard(Rig rig) {
        SpList list = copied(rig, 150);
        IntStream.rangeClosed(1, 150).forEach(list::delete);
        assertThat(rig.run().lists().get(0).deleted()).isEqualTo(150);
    }

    @Test
    void aListThatVanishedKeepsItsTableAndItsNamesakeNeedsAReset(Rig rig) {
        rig.site().addList("Clients").add(Values.title("Acme"));
        rig.site().deleteList(copied(rig, 3));
        assertThat(rig.failingRun().code()).isEqualTo(ErrorCode.NOT_FOUND);
        rig.site().addList("Projects").add(Values.title("New"));
        assertThat(rig.failingRun()).hasMessageContaining("spsync adopt CONFIG");
        assertThat(rig.liveIds("sales_projects")).hasSize(3);

        rig.reset("sales_projects");
        rig.run();
        assertThat(rig.rows("sales_projects"))
                .extracting(row -> row.text("title"))
                .containsExactly("New");
    }
}

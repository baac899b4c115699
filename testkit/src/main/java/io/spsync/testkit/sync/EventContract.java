package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.spsync.core.destination.Destination;
import io.spsync.engine.Event;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The record of events is kept, and reads back as it was written. */
public interface EventContract extends UsesRig {
    @Test
    default void eventsAreRecordedOnceAndOutliveAReset(Rig rig) {
        SpList staff = rig.site().addList("Staff").addColumn("Desk", "Büro", ColumnSpec.text());
        staff.add(Values.title("Ana"));
        rig.run();
        staff.removeColumn("Desk");
        rig.run();
        rig.time().clock().advance(Duration.ofMinutes(1));
        rig.reset("Staff");

        try (Destination destination = rig.store().openReadOnly()) {
            List<Event> events = new StoredCopy("default", destination, rig.time()).events(10);
            assertThat(events)
                    .extracting(
                            Event::kind,
                            Event::table,
                            Event::column,
                            event -> event.by().signIn())
                    .containsExactly(
                            tuple(Event.Kind.RESET, "sales_staff", null, null),
                            tuple(Event.Kind.COLUMN_REMOVED, "sales_staff", "Desk", "app"),
                            tuple(Event.Kind.RECORD_STARTED, null, null, "app"));
            assertThat(events.get(1).detail()).contains("Büro");
        }
    }
}

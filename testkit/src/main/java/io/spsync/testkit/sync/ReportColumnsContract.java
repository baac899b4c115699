package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoredRow;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** Local times and plain text can be added to a table that has rows. */
public interface ReportColumnsContract extends UsesRig {
    @Test
    default void localTimesAndPlainTextAreAddedToStoredRows(Rig rig) {
        rig.site()
                .addList("Visits")
                .addColumn("Arrival", ColumnSpec.dateTime())
                .addColumn("Notes", ColumnSpec.richText())
                .add(Values.title("Berlin")
                        .dateTime("Arrival", Instant.parse("2026-06-30T22:30:00Z"))
                        .text("Notes", "<p>Fish &amp; chips</p>"));
        rig.run();

        rig.configure(Config::withReportColumns).run();

        StoredRow row = rig.row("sales_visits", 1);
        assertThat(row.timestamp("arrival_local")).isEqualTo("2026-07-01T00:30:00Z");
        assertThat(row.text("notes_text")).isEqualTo("Fish & chips");
        rig.assertVerifies();
    }
}

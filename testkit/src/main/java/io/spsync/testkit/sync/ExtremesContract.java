package io.spsync.testkit.sync;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoredRow;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What is large or unusual is stored whole, or refused with its limit. Nothing is cut in silence. */
public interface ExtremesContract extends UsesRig {
    @Test
    default void threeHundredColumnsAreStoredWholeOrRefusedBeforeAnythingIsCreated(Rig rig) {
        SpList wide = rig.site().addList("Wide");
        // Long values leave the row on most engines, so the short ones are the harder case.
        List<String> texts = List.of("s".repeat(22), "m".repeat(40), "長".repeat(255));
        IntStream.range(0, 300).forEach(n -> wide.addColumn("Note" + n, ColumnSpec.text()));
        for (String text : texts) {
            Values values = Values.title("Full");
            for (int n = 0; n < 300; n++) {
                values = values.text("Note" + n, text);
            }
            wide.add(values);
        }

        SyncException refusal = rig.attempt(RunOptions.DEFAULT).lists().get(0).failure();

        if (refusal != null) {
            assertThat(refusal.code()).as(refusal.problem()).isEqualTo(ErrorCode.DESTINATION_REFUSED);
            assertThat(refusal.problem()).containsPattern("\\d{2}");
            assertThat(refusal.remedy()).contains("exclude_columns");
            assertThat(rig.store().tables()).doesNotContain("sales_wide");
            assertThat(rig.status()).isEmpty();
            assertThat(rig.discover().lists().get(0).failure()).hasMessage(refusal.getMessage());
            return;
        }
        assertThat(rig.rows("sales_wide"))
                .zipSatisfy(
                        texts,
                        (row, text) ->
                                assertThat(IntStream.range(0, 300)).allMatch(n -> text.equals(row.text("note" + n))));
    }

    @Test
    default void farDatesEmojiAndLongForeignNamesSurvive(Rig rig) {
        String stem = "Предполагаемая_дата_завершения_работ_по_договору_".repeat(3);
        SpList list = rig.site()
                .addList("Проекты_" + "строительства_".repeat(10))
                .addColumn(stem + "начало", ColumnSpec.text())
                .addColumn(stem + "конец", ColumnSpec.text())
                .addColumn("担当部署", ColumnSpec.multiChoice("営業 🏗️"))
                .addColumn("Due", ColumnSpec.date())
                .addColumn("Seen", ColumnSpec.dateTime());
        String emoji = "👩🏽‍🔧 𠮷 " + "😀".repeat(120);
        List<LocalDate> days = List.of(LocalDate.of(1900, 1, 1), LocalDate.of(8900, 12, 31));
        for (LocalDate day : days) {
            list.add(Values.title(emoji)
                    .text(stem + "начало", "first")
                    .text(stem + "конец", "second")
                    .choices("担当部署", "営業 🏗️")
                    .date("Due", day)
                    .dateTime("Seen", day.atTime(12, 0).toInstant(ZoneOffset.UTC)));
        }
        Capabilities capabilities = rig.capabilities();
        boolean views = capabilities.reporting() != Capabilities.Reporting.NONE;
        rig.configure(config -> (views ? config.withViews() : config).zone("Europe/Berlin"));

        RunReport.ListRun run = rig.run().lists().get(0);

        List<StoredRow> rows =
                rig.rows(requireNonNull(views ? run.view() : run.list().table()));
        assertThat(rows).zipSatisfy(days, (row, day) -> {
            assertThat(row.columns().stream().map(row::get)).contains(emoji, "first", "second");
            boolean held = !day.isBefore(capabilities.values().firstDay())
                    && !day.isAfter(capabilities.values().lastDay());
            assertThat(row.date("due")).isEqualTo(held ? day : null);
            assertThat(row.timestamp("seen")).isEqualTo(held ? day.atTime(12, 0).toInstant(ZoneOffset.UTC) : null);
            assertThat(rig.rows("sp_sync_issues", (int) row.id("sp_item_id"))).hasSize(held ? 0 : 2);
        });
        rig.assertVerifies();
    }
}

package io.spsync.engine.naming;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Capabilities;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamerTest {
    private static final Namer ANY_SCRIPT = new Namer(new Capabilities.NameRules(63, true, 100));
    private static final Namer ASCII = new Namer(new Capabilities.NameRules(30, false, 100));

    @ParameterizedTest
    @CsvSource({
        "HoursEstimated, hours_estimated", "Due_x0020_Date, due_date", "PONumber, po_number", "_x0051_1, q1",
                "TITLE, title",
        "Address2Line, address2_line", "field_1, field_1", "2ndOwner, c_2nd_owner", "Order, order_col",
                "SpItemId, sp_item_id_src",
        "Gr_x00f6__x00df_e, größe", "Is_x0020_Budget_x0020_Signed_x00, is_budget_signed_x00", "_x0025_, unnamed",
                "राशि, राशि"
    })
    void aColumnsNameFollowsTheManual(String internal, String expected) {
        assertThat(ANY_SCRIPT.column(Namer.columnStem(internal), "")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "RFIs, rfis, rf_is",
        "RelatedIDs, related_ids, related_i_ds",
        "KPIsMet, kpis_met, kp_is_met",
        "Open_x0020_POs_x0020_Q1, open_pos_q1, open_p_os_q1",
        "KPIs2026, kpis2026, kp_is2026",
        "CAPAs, capas, cap_as",
        "PDFIsSigned, pdf_is_signed, pdf_is_signed",
        "CPUUsage, cpu_usage, cpu_usage",
        "SoldAsIs, sold_as_is, sold_as_is"
    })
    void anAcronymsPluralIsOneWordAndItsSplitFormIsStillKnown(String internal, String words, String split) {
        assertThat(SnakeCase.of(internal)).isEqualTo(words);
        assertThat(SnakeCase.withSplitPlurals(internal)).isEqualTo(split);
        assertThat(SnakeCase.same(words, split)).isTrue();
    }

    @Test
    void aCutNameKeepsItsSuffixAndAHashThatNeverChanges() {
        assertThat(ASCII.column("a_very_long_name_that_goes_on_and_on", "_v2_id"))
                .isEqualTo("a_very_long_nam_7af42d46_v2_id");
    }

    @Property(seed = "20261225", tries = 400)
    void everyNameIsOneThatTheStoreTakes(@ForAll("names") String table, @ForAll("names") String column) {
        String stem = Namer.columnStem(column);
        for (Namer namer : List.of(ANY_SCRIPT, ASCII)) {
            String name = namer.table(Namer.tableStem("sales", table), "");
            assertThat(List.of(
                            name,
                            namer.view(name, ""),
                            namer.child(name, stem, "_v2"),
                            namer.column(stem, ""),
                            namer.column(stem, "_2_description")))
                    .allSatisfy(given -> {
                        assertThat(given.getBytes(UTF_8).length).isLessThanOrEqualTo(namer.equals(ASCII) ? 30 : 63);
                        assertThat(given)
                                .matches(namer.equals(ASCII) ? "[a-z][a-z0-9_]*" : "\\p{L}[\\p{L}\\p{M}\\p{Nd}_]*");
                        assertThat(ReservedWords.contains(given)).isFalse();
                    });
        }
    }

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.oneOf(
                        Arbitraries.strings().ofMaxLength(8),
                        Arbitraries.of(
                                "_x0020_",
                                "_x00",
                                "_xd83d_",
                                "Order",
                                "sp",
                                "İ",
                                "é",
                                "名前",
                                "7",
                                "'\";--",
                                "LongWordsAgain"))
                .list()
                .ofMaxSize(12)
                .map(parts -> String.join("", parts));
    }
}

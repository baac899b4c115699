package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.CatalogColumn;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Fault;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Switch;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class ReportColumnsTest implements InMemory {
    private static final String VISITS = "sales_visits";
    private static final String HISTORY = "sales_visits__history";
    private static final Instant SUMMER = Instant.parse("2026-06-30T22:30:00Z");

    private static SpList visits(Rig rig) {
        SpList visits = rig.site()
                .addList("Visits")
                .addColumn("Arrival", ColumnSpec.dateTime())
                .addColumn("Day", ColumnSpec.date())
                .addColumn("Notes", ColumnSpec.richText());
        visits.add(Values.title("Summer").dateTime("Arrival", SUMMER).text("Notes", "<p>One</p><p>secret</p>"));
        visits.add(Values.title("Winter")
                .dateTime("Arrival", Instant.parse("2026-01-15T08:00:00Z"))
                .text("Notes", "<div><br></div>"));
        return visits;
    }

    private static CatalogColumn column(Rig rig, String name) {
        return rig.catalog().table(VISITS).orElseThrow().column(name).orElseThrow();
    }

    @Test
    void timesFollowSummerTimeAndMarkupAloneIsNoText(Rig rig) {
        visits(rig);

        rig.configure(config -> config.withReportColumns().withViews()).run();

        StoredRow summer = rig.row("v_" + VISITS, 1);
        assertThat(summer.timestamp("arrival")).isEqualTo(SUMMER);
        assertThat(summer.timestamp("arrival_local")).isEqualTo("2026-07-01T00:30:00Z");
        assertThat(summer.timestamp("sp_created_local"))
                .isEqualTo(rig.site()
                        .list("Visits")
                        .item(1)
                        .created()
                        .at()
                        .atZone(rig.site().zone())
                        .toLocalDateTime()
                        .toInstant(ZoneOffset.UTC));
        assertThat(summer.text("notes_text")).isEqualTo("One\nsecret");
        assertThat(summer.columns()).doesNotContain("day_local", "title_text");
        assertThat(rig.row(VISITS, 2).timestamp("arrival_local")).isEqualTo("2026-01-15T09:00:00Z");
        assertThat(rig.row(VISITS, 2).text("notes_text")).isNull();
        assertThat(column(rig, "notes_text").origin().format()).isNull();
        rig.assertVerifies();
    }

    @Test
    void aSiteThatMovesToAnotherZoneHasItsTimesAndHistoryRewritten(Rig rig) {
        visits(rig);
        rig.configure(config -> config.withReportColumns().withHistory()).run();

        rig.site().changeZone(ZoneId.of("Asia/Tokyo"));
        rig.run();

        assertThat(rig.row(VISITS, 1).timestamp("arrival_local")).isEqualTo("2026-07-01T07:30:00Z");
        assertThat(rig.row(HISTORY, 1).timestamp("arrival_local")).isEqualTo("2026-07-01T07:30:00Z");
        rig.assertVerifies();
    }

    @Test
    void anOffsetAloneIsRefusedUntilTheConfigGivesTheZone(Rig rig) {
        visits(rig);
        rig.tenant().set(Switch.SiteSettings.OFFSET_ONLY);
        rig.configure(Config::withReportColumns);

        assertThat(rig.failingRun().remedy()).contains("Set time_zone");

        rig.configure(config -> config.withReportColumns().zone("America/New_York"))
                .run();
        assertThat(rig.row(VISITS, 1).timestamp("arrival_local")).isEqualTo("2026-06-30T18:30:00Z");
    }

    @Test
    void aSiteThatStopsAnsweringKeepsItsZone(Rig rig) {
        SpList visits = visits(rig);
        rig.configure(Config::withReportColumns).run();
        rig.time().clock().advance(Duration.ofHours(1));
        rig.server().faults().always(request -> request.path().endsWith("/settings"), Fault.error(403, "accessDenied"));
        visits.edit(2, Values.of().dateTime("Arrival", SUMMER));

        rig.run();

        assertThat(rig.row(VISITS, 2).timestamp("arrival_local")).isEqualTo("2026-07-01T00:30:00Z");
    }

    @Test
    void theColumnsStayCurrentAfterTheSettingsAreRemoved(Rig rig) {
        SpList visits = visits(rig);
        rig.configure(Config::withReportColumns).run();
        rig.configure(config -> config);
        visits.edit(2, Values.of().dateTime("Arrival", SUMMER).text("Notes", "<b>New</b>"));

        rig.run();

        assertThat(rig.row(VISITS, 2).timestamp("arrival_local")).isEqualTo("2026-07-01T00:30:00Z");
        assertThat(rig.row(VISITS, 2).text("notes_text")).isEqualTo("New");
    }

    @Test
    void anExclusionErasesThemInDeletedRowsAndHistory(Rig rig) {
        SpList visits = visits(rig);
        rig.configure(config -> config.withReportColumns().withHistory()).run();
        visits.delete(1);
        rig.run();

        rig.configure(config -> config.withReportColumns().withHistory().excluding("Notes", "Arrival", "Created"))
                .run();

        assertThat(Leaks.find(rig, "secret")).isEmpty();
        assertThat(rig.row(VISITS, 1).get("arrival_local")).isNull();
        assertThat(rig.row(VISITS, 1).get("sp_created_local")).isNull();
        assertThat(rig.row(VISITS, 2).get("sp_created_local")).isNull();
        rig.assertVerifies();
    }

    @Test
    void aMaskEmptiesThem(Rig rig) {
        SpList visits = visits(rig);
        rig.configure(config -> config.withReportColumns().withHistory()).run();
        visits.delete(1);
        rig.run();

        rig.configure(config -> config.withReportColumns().withHistory().masking(Mask.MONTH, "Arrival"))
                .run();

        assertThat(rig.rows(VISITS))
                .allSatisfy(row -> assertThat(row.get("arrival_local")).isNull());
        assertThat(rig.rows(HISTORY))
                .allSatisfy(row -> assertThat(row.get("arrival_local")).isNull());
        assertThat(column(rig, "arrival_local").state()).isEqualTo(CatalogColumn.State.EMPTY);
        rig.assertVerifies();
    }

    @Test
    void aListsOwnColumnOfThatNameKeepsIt(Rig rig) {
        visits(rig)
                .addColumn("NotesText", ColumnSpec.text())
                .edit(1, Values.of().text("NotesText", "Mine"));

        rig.configure(Config::withReportColumns).run();

        assertThat(rig.row(VISITS, 1).text("notes_text")).isEqualTo("Mine");
        assertThat(rig.row(VISITS, 1).text("notes_text_2")).isEqualTo("One\nsecret");
    }

    @Test
    void eachSiteOfACombinedTableHasItsOwnZone(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2);
        sites.site(1).changeZone(ZoneId.of("Asia/Tokyo"));
        sites.risks(0)
                .addColumn("Seen", ColumnSpec.dateTime())
                .addColumn("Notes", ColumnSpec.text())
                .edit(1, Values.of().dateTime("Seen", SUMMER).text("Notes", "a <b> c"));
        sites.risks(1)
                .addColumn("Seen", ColumnSpec.dateTime())
                .addColumn("Notes", ColumnSpec.richText())
                .edit(1, Values.of().dateTime("Seen", SUMMER).text("Notes", "a <b>b</b>"));
        rig.oneThread().run();

        sites.configure(Config::withReportColumns);
        rig.run();

        StoredRow berlin = sites.row("v_" + TemplateSites.RISKS, "Flood a");
        StoredRow tokyo = sites.row("v_" + TemplateSites.RISKS, "Flood b");
        assertThat(berlin.timestamp("seen_local")).isEqualTo("2026-07-01T00:30:00Z");
        assertThat(tokyo.timestamp("seen_local")).isEqualTo("2026-07-01T07:30:00Z");
        assertThat(berlin.text("notes_text")).isEqualTo("a <b> c");
        assertThat(tokyo.text("notes_text")).isEqualTo("a b");
        assertThat(tokyo.get("sp_modified_local")).isNotNull();
        rig.assertVerifies();
    }
}

package io.spsync.systemtests.engine;

import static io.spsync.testkit.sync.TemplateSites.RISKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.engine.Discovery;
import io.spsync.engine.ListSettings;
import io.spsync.engine.RunOptions;
import io.spsync.engine.Shard;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.FileTree;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A report on a combined table counts each site once, and finds its values in the expected column. */
class CombinedCountsTest implements InMemory {
    private static final String VIEW = "v_proj_risks";

    @Test
    void aListThatIsMadeAgainUnderAnotherInternalNameIsNotCountedTwice(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2).configure(config -> config.list("Risks"));
        rig.run();
        sites.site(0).deleteList(sites.risks(0));
        sites.site(0).addList("Risks1", "Risks").add(Values.title("Flood a"));

        assertThat(rig.failingRun())
                .hasMessageContainingAll("spsync adopt", sites.site(0).url());
        rig.reset(RISKS, sites.site(0).url());
        rig.run();
        assertThat(sites.column(VIEW, "title")).containsExactly("Flood a", "Flood b", "Strike b");
    }

    @Test
    void aListThatIsSetAsideDoesNotShareTheTableWithItsSuccessor(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2);
        rig.run();
        sites.risks(0).moveTo("OldRisks").rename("Old risks");
        sites.site(0).addList("Risks").add(Values.title("Flood a"));

        assertThat(rig.failingRun())
                .hasMessageContainingAll("spsync adopt", sites.site(0).url());
        rig.reset(RISKS, sites.site(0).url());
        rig.run();
        assertThat(sites.column(VIEW, "title")).containsExactly("Flood a", "Flood b", "Strike b");
        assertThat(sites.column("proj_old_risks", "title")).containsExactly("Flood a", "Strike a");
    }

    @Test
    void twoListsOfOneSiteNeverShareATable(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2);
        sites.site(0).addLibrary("Risks_", "Risk files");

        assertThat(rig.failingRun()).hasMessageContaining("Risk files").hasMessageContaining("exclude_lists");
        assertThat(rig.rows(VIEW)).hasSize(4);
        sites.configure(config -> config.excludingLists("Risk files"));
        rig.run();
    }

    @Test
    void aSiteThatIsMadeAgainReplacesTheDeletedOneInTheViewAndEachCanBeReset(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2);
        rig.run();
        Site old = sites.site(0);
        rig.tenant().deleteSite(old);
        rig.run();
        assertThat(rig.rows(VIEW)).hasSize(4);

        rig.tenant().addSite(old.path()).addList("Risks").add(Values.title("Flood a"));
        assertThat(Rig.warnings(rig.run())).anyMatch(warning -> warning.contains("a new one has taken"));
        assertThat(sites.column(VIEW, "title")).containsExactly("Flood a", "Flood b", "Strike b");
        assertThat(rig.rows(RISKS)).hasSize(5);
        rig.assertVerifies();

        assertThatThrownBy(() -> rig.reset("Risks", old.url())).hasMessageContaining(old.id());
        rig.reset("Risks", old.id());
        assertThat(sites.column(RISKS, "title")).containsExactly("Flood a", "Flood b", "Strike b");
    }

    @Test
    void theSameHoldsWhenTheTwoSitesMayBeInDifferentShards(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2);
        rig.run();
        rig.tenant().deleteSite(sites.site(0));
        rig.tenant().addSite(sites.site(0).path()).addList("Risks").add(Values.title("Flood a"));
        for (int i = 0; i < 10; i++) {
            rig.attempt(new RunOptions(List.of(), false, false, new Shard(i % 5, 5)));
        }
        assertThat(sites.column(VIEW, "title")).containsExactly("Flood a", "Flood b", "Strike b");
    }

    @Test
    void aDryRunTellsThatANewSiteJoinsTheTable(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 1).configure(config -> config.list("Risks"));
        rig.run();
        sites.add().list("Risks").addColumn("Note", ColumnSpec.text());

        assertThat(rig.discover().lists())
                .flatExtracting(Discovery.ListPlan::changes)
                .containsExactly(
                        "Add this site's rows to proj_risks, which gains note.",
                        "Add this site's rows to proj_risks__tags.");
        assertThat(rig.store().columns(RISKS)).doesNotContain("note");
    }

    @Test
    void twoReplicationsInOneDatabaseKeepTheirRowsApart(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2).configure(config -> config.list("Risks"));
        rig.run();
        sites.configure(config -> config.named("second").list("Risks"));
        assertThat(rig.attempt(RunOptions.DEFAULT).lists())
                .hasSize(2)
                .allSatisfy(list -> assertThat(list.failure()).hasMessageContaining("belongs to"));

        sites.configure(config -> config.named("second").prefix("other").list("Risks"));
        rig.run();
        assertThat(sites.column("v_other_risks", "sp_row_id"))
                .hasSize(4)
                .doesNotContainAnyElementsOf(sites.column(VIEW, "sp_row_id"));
        rig.reset("Risks", StoredCopy.ALL_SITES);
        assertThat(sites.column(VIEW, "sp_site_title"))
                .containsExactly("Project a", "Project b", "Project a", "Project b");
    }

    @Test
    void aResetByOneSitesTitleStillAsksForTheSite(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2);
        sites.risks(0).rename("Risiken");
        rig.run();
        assertThatThrownBy(() -> rig.reset("Risiken")).hasMessageContaining("--all-sites");
    }

    @Test
    void theColumnThatMostSitesHaveGetsAContestedName(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 3);
        for (int i = 0; i < 3; i++) {
            String name = i == 0 ? "Risk_x0020_State" : "RiskState";
            if (i == 0) {
                sites.risks(i).removeColumn("Cost");
            }
            sites.risks(i)
                    .addColumn(name, ColumnSpec.text())
                    .edit(1, Values.of().text(name, "Open"));
        }
        rig.run();
        assertThat(sites.column(VIEW, "risk_state")).startsWith("null", "Open", "Open");
        assertThat(rig.store().columns(RISKS)).contains("risk_state_2");
    }

    @Test
    void aRenameHoldsThoughFewSitesHaveTheTitleThatItNames(Rig rig) {
        ListSettings renamed = new ListSettings(null, List.of(), List.of(), Map.of("Exposure", "amount"), null, null);
        TemplateSites sites = new TemplateSites(rig, 3).configure(config -> config.list("Risks", renamed));
        sites.risks(1).retitleColumn("Cost", "Exposure");
        rig.run();
        assertThat(sites.column(VIEW, "amount")).startsWith("100.0000", "100.0000", "100.0000");
    }

    @Test
    void everyKindOfColumnAndALibraryCombineAcrossZones(Rig rig) {
        ListSettings display =
                new ListSettings("all_risks", List.of(), List.of(), Map.of(), ListSettings.ColumnNames.DISPLAY, null);
        TemplateSites sites = new TemplateSites(rig, 3)
                .configure(config -> config.withHistory()
                        .list("Risks", display)
                        .list("Areas")
                        .list("Plans"));
        var ann = rig.tenant().addPerson("Ann", "ann@contoso.com");
        for (int i = 0; i < 3; i++) {
            Site site = sites.site(i);
            site.changeZone(ZoneId.of(List.of("Europe/Berlin", "America/Los_Angeles", "Asia/Tokyo")
                    .get(i)));
            SpList plans = i == 0 ? site.addList("Plans") : site.addLibrary("Plans");
            if (i == 0) {
                plans.add(Values.title("Plan"));
            } else {
                plans.files().addFile(FileTree.TOP, "plan.pdf", 10);
            }
            sites.risks(i)
                    .addColumn("Due", "Deadline", ColumnSpec.date())
                    .addColumn("Near", ColumnSpec.multiLookup(site.list("Areas")))
                    .addColumn("Team", ColumnSpec.multiPerson())
                    .addColumn("Lead", ColumnSpec.person())
                    .addColumn("Link", ColumnSpec.hyperlink())
                    .addColumn("Notes", ColumnSpec.of(ColumnType.APPEND_ONLY_TEXT))
                    .edit(
                            1,
                            Values.of()
                                    .date("Due", LocalDate.of(2026, 3, 1))
                                    .lookup("Near", 1)
                                    .people("Team", ann)
                                    .people("Lead", ann)
                                    .text("Notes", "note " + i));
        }
        rig.run();
        sites.risks(1).edit(1, Values.of().link("Link", "https://contoso.com/b", "B"));
        rig.run();
        sites.risks(2).edit(1, Values.of().link("Link", "https://contoso.com/c", "C"));
        rig.run();

        assertThat(sites.column("v_all_risks", "deadline")).startsWith("2026-03-01", "2026-03-01", "2026-03-01");
        assertThat(sites.column("v_all_risks", "link_description")).startsWith("null", "B", "C");
        assertThat(sites.column("v_all_risks", "lead_display_name")).startsWith("Ann", "Ann", "Ann");
        assertThat(rig.rows("all_risks__near"))
                .extracting(row -> String.valueOf(row.get("lookup_row_id")))
                .containsExactlyInAnyOrderElementsOf(sites.column("proj_areas", "sp_row_id"));
        assertThat(rig.rows("all_risks__team")).hasSize(3);
        assertThat(sites.column("v_proj_plans", "file_name")).containsExactlyInAnyOrder("null", "plan.pdf", "plan.pdf");
        rig.assertVerifies();

        rig.reset("Risks", sites.site(0).url());
        for (String table : rig.store().tables()) {
            if (table.startsWith("all_risks")) {
                assertThat(rig.rows(table).stream()
                                .map(row -> row.id("sp_source_id"))
                                .distinct())
                        .as(table)
                        .hasSize(2);
            }
        }
    }
}

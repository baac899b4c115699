package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.destination.Destination;
import io.spsync.core.source.SiteGroup;
import io.spsync.engine.CopyModel;
import io.spsync.engine.CopyModel.Relationship;
import io.spsync.engine.CopyModel.Relationship.Kind;
import io.spsync.engine.ListSettings;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import io.spsync.engine.Replication;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class CopyModelTest implements InMemory {
    private static CopyModel model(Rig rig, Replication config) {
        try (Destination destination = rig.store().openReadOnly()) {
            return new StoredCopy(config.name(), destination, rig.time()).model(config);
        }
    }

    private static CopyModel run(Rig rig, Config config) {
        rig.use(config.replication()).run();
        return model(rig, config.replication());
    }

    private static void assertAsksForARun(Rig rig, Config config) {
        assertThatThrownBy(() -> model(rig, config.replication())).hasMessageContaining("Run it first");
    }

    private static List<String> columns(CopyModel model, String table) {
        return model.table(table).orElseThrow().columns().stream()
                .map(ModelColumn::name)
                .toList();
    }

    private static Config staffAndBadges(Rig rig) {
        SpList staff = rig.site()
                .addList("Staff")
                .addColumn("Pay", "Salary", ColumnSpec.text())
                .addColumn("Double", ColumnSpec.calculated("=[Salary]&[Salary]", ColumnType.TEXT, item -> null))
                .addColumn("Skills", ColumnSpec.multiChoice("Java"));
        int ada = staff.add(Values.title("Ada").text("Pay", "90k").choices("Skills", "Java"));
        rig.site()
                .addList("Badges")
                .addColumn("Holder", ColumnSpec.lookup(staff, "Pay"))
                .add(Values.title("Gold").lookup("Holder", ada));
        return Config.of(rig.site());
    }

    private static Config projects(Rig rig) {
        return Config.of(rig.site())
                .sites(SiteGroup.matching("https://" + rig.tenant().host() + "/sites/proj-*"), "proj");
    }

    @Test
    void namesTablesAndColumnsAndTellsHowTheyJoin(Rig rig) {
        CopyModel model = run(rig, staffAndBadges(rig).withHistory());

        assertThat(model.tables())
                .extracting(ModelTable::displayName)
                .containsExactly(
                        "Badges", "Badges - History", "Staff", "Staff - Skills", "Staff - History", "People", "Lists");
        assertThat(model.table("sales_badges").orElseThrow().columns())
                .filteredOn(column -> !column.technical())
                .extracting(ModelColumn::displayName)
                .containsExactly("ID", "Created", "Modified", "Content Type", "Title", "Holder");
        assertThat(model.relationships())
                .contains(
                        new Relationship(Kind.LOOKUP, "sales_badges", "holder_id", "sales_staff", "sp_item_id"),
                        new Relationship(Kind.PARENT, "sales_staff__skills", "sp_item_id", "sales_staff", "sp_item_id"),
                        new Relationship(Kind.PERSON, "sales_staff", "sp_author_id", "sp_users", "id"));
        assertThat(model.table("sales_staff").orElseThrow().lastChecked()).isPresent();
        assertThat(model.warnings()).isEmpty();
    }

    @Test
    void displayNamesDifferInMoreThanCase(Rig rig) {
        rig.site()
                .addList("A")
                .rename("People")
                .addColumn("X", "cost\nnet", ColumnSpec.text())
                .addColumn("Y", "Cost NET", ColumnSpec.text());

        CopyModel model = run(rig, Config.of(rig.site()));

        assertThat(model.tables()).extracting(ModelTable::displayName).containsExactly("People", "People 2", "Lists");
        assertThat(model.tables().get(0).columns())
                .extracting(ModelColumn::displayName)
                .endsWith("cost net", "Cost NET 2");
    }

    @Test
    void asksForARunUntilAnExclusionHasBeenApplied(Rig rig) {
        Config plain = staffAndBadges(rig);
        assertAsksForARun(rig, plain);
        run(rig, plain);

        assertAsksForARun(rig, plain.excluding("Sal*"));
        assertAsksForARun(rig, plain.excluding("Author"));
        assertAsksForARun(rig, plain.excluding("A title that only SharePoint knows"));
        assertAsksForARun(
                rig,
                plain.defaults(
                        ListSettings.builder().includeColumns(List.of("Title")).build()));
        assertAsksForARun(
                rig,
                plain.defaults(ListSettings.builder()
                        .maskColumns(Map.of("Salary", ListSettings.Mask.HASH))
                        .build()));
        assertAsksForARun(rig, plain.list("Badges").excluding("Salary"));
        assertAsksForARun(rig, plain.excludingLists("Staff"));

        CopyModel model = run(rig, plain.excluding("Salary", "Author"));
        assertThat(columns(model, "sales_staff")).contains("title").doesNotContain("pay", "double_col", "sp_author_id");
        assertThat(columns(model, "sales_badges")).contains("holder_id").doesNotContain("holder_value");
        assertThat(model.toString()).doesNotContain("Salary");
    }

    @Test
    void aPatternThatMayMatchInALookupsTargetWaitsForARunOfTheEditedFile(Rig rig) {
        Config badges = staffAndBadges(rig).list("Badges");
        run(rig, new Config(badges.replication().from("a.yaml")));
        Config edited =
                new Config(badges.excluding("Sal*", "SSN*").replication().from("a.yaml"));

        assertAsksForARun(rig, edited);
        assertThat(columns(run(rig, edited), "sales_badges")).doesNotContain("holder_value");
    }

    @Test
    void leavesOutAtOnceWhatTheConfigNoLongerAsksFor(Rig rig) {
        Config plain = staffAndBadges(rig);
        run(rig, plain.withHistory());

        CopyModel model = model(rig, plain.list("Badges").withPermissions().replication());

        assertThat(model.tables()).extracting(ModelTable::name).containsExactly("sales_badges", "sp_users", "sp_lists");
        assertThat(model.tables().get(0).restricted()).isTrue();
        assertThat(model.relationships()).extracting(Relationship::kind).containsOnly(Kind.PERSON);
        assertThat(model.warnings()).singleElement().asString().contains("sales_staff", "no longer asks");
    }

    @Test
    void hasNoFrozenColumnOrTable(Rig rig) {
        Config plain = staffAndBadges(rig);
        run(rig, plain);
        rig.site().list("Staff").removeColumn("Skills").recreateColumn("Double", ColumnSpec.number());

        CopyModel model = run(rig, plain);

        assertThat(model.table("sales_staff__skills")).isEmpty();
        assertThat(columns(model, "sales_staff"))
                .filteredOn(name -> name.startsWith("double"))
                .singleElement()
                .asString()
                .endsWith("_v2");
    }

    @Test
    void tellsWhichSitesOfACombinedTableAreFrozenOrHidden(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 3);
        run(rig, projects(rig));
        sites.risks(1).removeColumn("Cost").removeColumn("Tags");
        ModelTable before = run(rig, projects(rig)).table(TemplateSites.RISKS).orElseThrow();
        Function<Integer, Integer> source = site -> before.lists().stream()
                .filter(list -> list.siteUrl().equals(sites.site(site).url()))
                .findFirst()
                .orElseThrow()
                .sourceId();

        CopyModel model = model(
                rig, projects(rig).sites("proj", sites.site(0), sites.site(1)).replication());

        ModelTable risks = model.table(TemplateSites.RISKS).orElseThrow();
        assertThat(before.hiddenSources()).isEmpty();
        assertThat(risks.hiddenSources()).containsExactly(source.apply(2));
        assertThat(risks.column("cost").orElseThrow().frozenSources()).containsExactly(source.apply(1));
        assertThat(model.table("proj_risks__tags").orElseThrow().hiddenSources())
                .containsExactlyInAnyOrder(source.apply(1), source.apply(2));
        assertThat(model.relationships())
                .contains(
                        new Relationship(Kind.LOOKUP, "proj_risks", "area_row_id", "proj_areas", "sp_row_id"),
                        new Relationship(Kind.PARENT, "proj_risks__tags", "sp_row_id", "proj_risks", "sp_row_id"),
                        new Relationship(Kind.SITE, "proj_risks", "sp_source_id", "sp_lists", "sp_source_id"));
    }
}

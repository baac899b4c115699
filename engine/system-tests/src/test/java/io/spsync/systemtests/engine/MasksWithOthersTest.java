package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.Secret;
import io.spsync.core.destination.Destination;
import io.spsync.engine.ListSettings;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.Migration;
import io.spsync.engine.RunOptions;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Value;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.FakeEmbedder;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Masked;
import io.spsync.testkit.sync.Moves;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Masks, purges and erasures together with the other features. */
class MasksWithOthersTest implements InMemory {
    private static final String STAFF = "sales_staff";

    private static SpList staff(Rig rig) {
        SpList staff = rig.site().addList("Staff").addColumn("Ssn", ColumnSpec.text());
        staff.generate(2, id -> Values.title("Ada").text("Ssn", "secret-" + id));
        return staff;
    }

    @Test
    void aMigratedCopyKeepsItsHashesAndKnowsItsKey(Rig rig) {
        SpList staff = staff(rig);
        rig.configure(config -> config.masking(Mask.HASH, "Ssn")).run();
        staff.delete(2);
        rig.run();
        StoreFixture target = new MemoryStore();

        Moves.migrate(rig, rig.store(), target, Migration.of(rig.replication()));

        assertThatThrownBy(() -> rig.engine(
                        target::open,
                        engine -> engine.withMaskKey(() -> Optional.of(new Secret("x".repeat(32))))
                                .run(RunOptions.DEFAULT)))
                .hasMessageContaining("not the key");
        rig.writeTo(target).run();
        assertThat(rig.rows(STAFF))
                .map(row -> row.get("ssn"))
                .containsExactly(Masked.hash("secret-1"), Masked.hash("secret-2"));
        rig.assertVerifies();
    }

    @Test
    void verifyQuotesNoClearValueAndARepairMasks(Rig rig) {
        SpList staff = staff(rig);
        rig.configure(config -> config.masking(Mask.HASH, "Ssn")).run();
        staff.edit(1, Values.of().text("Ssn", "secret-new"));

        assertThat(rig.verify().toString()).doesNotContain("secret");
        assertThat(rig.repair().toString()).doesNotContain("secret");
        rig.run(new RunOptions(List.of(), true, false));

        assertThat(rig.row(STAFF, 1).get("ssn")).isEqualTo(Masked.hash("secret-new"));
        assertThat(Leaks.find(rig, "secret")).isEmpty();
    }

    @Test
    void aLookupIsMaskedAndNotEmbeddedThoughItsTargetIsNotInTheRun(Rig rig) {
        FakeEmbedder embedder = new FakeEmbedder();
        SpList staff = staff(rig);
        rig.site()
                .addList("Badges")
                .addColumn("Who", ColumnSpec.lookup(staff, "Ssn"))
                .add(Values.title("Badge").lookup("Who", 1));
        rig.writeTo(new MemoryStore(MemoryStore.SEARCH))
                .embedWith(embedder)
                .configure(config -> config.embedding("a", "Title", "Who")
                        .list("Badges")
                        .list(
                                "Staff",
                                ListSettings.builder()
                                        .maskColumns(Map.of("Ssn", Mask.HASH))
                                        .build()));

        rig.run(new RunOptions(List.of("Badges"), false, false));

        assertThat(embedder.drain()).containsExactly("Badge");
        assertThat(rig.row("sales_badges", 1).get("who_value")).isEqualTo(Masked.hash("secret-1"));
        assertThat(Leaks.find(rig, "secret")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLocationTakesItsPartsAndCoordinatesAlong(boolean copiedInClear, Rig rig) {
        Value.Place home = new Value.Place(
                "secret home",
                "1 secret St",
                "secret town",
                "secret state",
                "0150",
                "Norway",
                new Value.Point(59.91234, 10.75));
        rig.site()
                .addList("Staff")
                .addColumn("Home", ColumnSpec.location())
                .add(Values.title("Ada").set("Home", home));
        if (copiedInClear) {
            rig.configure(Config::withHistory).run();
        }

        rig.configure(config -> config.withHistory().masking(Mask.HASH, "Home")).run();

        assertThat(rig.row(STAFF, 1).get("home_json")).isEqualTo(Masked.hash(home.json()));
        assertThat(Leaks.find(rig, "secret")).isEmpty();
        assertThat(Leaks.find(rig, "59.91234")).isEmpty();
        rig.assertVerifies();
    }

    @Test
    void aMaskedColumnThatIsRetypedOrMadeAgainStaysMasked(Rig rig) {
        SpList staff = staff(rig);
        rig.configure(config -> config.withHistory().masking(Mask.HASH, "Ssn")).run();

        staff.retypeColumn("Ssn", ColumnSpec.multiChoice("secret choice"))
                .edit(1, Values.of().choices("Ssn", "secret choice"));
        rig.run();
        assertThat(Leaks.find(rig, "secret")).isEmpty();
        staff.recreateColumn("Ssn", ColumnSpec.richText()).edit(1, Values.of().text("Ssn", "secret again"));
        rig.run();

        assertThat(Leaks.find(rig, "secret")).isEmpty();
        assertThat(Leaks.find(rig, Masked.hash("secret again"))).contains(STAFF);
        rig.assertVerifies();
    }

    @Test
    void anErasureAndAPurgeReachEverySiteOfACombinedTable(Rig rig) {
        Principal ada = rig.tenant().addPerson("Ada Quill", "quill@contoso.com");
        TemplateSites sites = new TemplateSites(rig, 2)
                .configure(config -> config.withHistory().masking(Mask.HASH, "Cost"));
        rig.use(rig.replication().purgingDeletedAfter(Duration.ofDays(1)));
        for (int site = 0; site < 2; site++) {
            sites.risks(site)
                    .addColumn("Team", ColumnSpec.multiPerson())
                    .edit(1, Values.of().people("Team", ada).by(ada));
        }
        rig.run();
        String id = String.valueOf(sites.row(TemplateSites.RISKS, "Flood a").guid("sp_editor_id"));
        sites.risks(0).delete(2);
        rig.run();

        try (Destination destination = rig.store().open()) {
            new StoredCopy("default", destination, rig.time()).erase("quill@contoso.com");
        }
        rig.time().clock().advance(Duration.ofHours(25));
        rig.run(new RunOptions(List.of(), true, false));
        rig.repair();

        for (String gone : List.of("uill", id, "Strike a")) {
            assertThat(Leaks.find(rig, gone)).as(gone).isEmpty();
        }
        assertThat(sites.column(TemplateSites.RISKS, "title")).containsExactly("Flood a", "Flood b", "Strike b");
        assertThat(rig.rows(TemplateSites.RISKS + "__team"))
                .map(row -> rig.user(row.guid("user_id")).get("display_name"))
                .containsExactly("Erased person", "Erased person");
        assertThat(rig.rows("sp_sync_events")).map(row -> row.get("kind")).containsOnlyOnce("erasure", "purge");
        rig.assertVerifies();
    }
}

package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.Secret;
import io.spsync.engine.ListSettings;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Value;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.FakeEmbedder;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Masked;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MasksTest implements InMemory {
    private static final String STAFF = "sales_staff";
    private static final String OTHER_KEY = "another key, which is long enough too";

    private static SpList staff(Rig rig) {
        SpList staff = rig.site().addList("Staff").addColumn("Ssn", ColumnSpec.text());
        staff.generate(2, id -> Values.title("Ada").text("Ssn", "secret-" + id));
        return staff;
    }

    private static Rig hashing(Rig rig, String... columns) {
        return rig.configure(config -> config.withHistory().masking(Mask.HASH, columns));
    }

    private static RunReport runWithKey(Rig rig, @Nullable String key) {
        return rig.engine(
                rig.store()::open,
                engine -> engine.withMaskKey(() -> Optional.ofNullable(key).map(Secret::new))
                        .run(RunOptions.DEFAULT));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyTypeIsMaskedAsTheManualSays(boolean copiedInClear, Rig rig) {
        SpList clients = rig.site().addList("Clients");
        clients.add(Values.title("Acme"));
        rig.site()
                .addList("Staff")
                .addColumn("Pay", ColumnSpec.currency())
                .addColumn("Hours", ColumnSpec.number())
                .addColumn("Ill", ColumnSpec.yesNo())
                .addColumn("Born", ColumnSpec.date())
                .addColumn("Seen", ColumnSpec.dateTime())
                .addColumn("Ended", ColumnSpec.dateTime())
                .addColumn("Pin", ColumnSpec.text())
                .addColumn("Web", ColumnSpec.hyperlink())
                .addColumn("Union", ColumnSpec.term())
                .addColumn("Client", ColumnSpec.lookup(clients))
                .addColumn("Log", ColumnSpec.of(ColumnType.APPEND_ONLY_TEXT))
                .add(Values.title("Ada")
                        .by(rig.tenant().addPerson("Ms secret", "secret@contoso.com"))
                        .number("Pay", 1200.5)
                        .number("Hours", 100)
                        .yesNo("Ill", true)
                        .date("Born", LocalDate.parse("1980-07-15"))
                        .dateTime("Seen", Instant.parse("2024-03-05T10:15:00Z"))
                        .dateTime("Ended", Instant.parse("2024-03-05T10:15:00Z"))
                        .text("Pin", "1234")
                        .link("Web", "https://example.com/secret", "A secret")
                        .terms("Union", "secret union")
                        .lookup("Client", 1)
                        .text("Log", "secret entry"));
        rig.site().list("Staff").add(Values.of());
        if (copiedInClear) {
            rig.configure(Config::withHistory).run();
        }

        rig.configure(config -> config.withHistory()
                        .masking(
                                Mask.HASH, "Pay", "Hours", "Ill", "Born", "Seen", "Web", "Union", "Client", "Log",
                                "Author", "Editor")
                        .masking(Mask.MONTH, "Ended")
                        .masking(Mask.LAST4, "Pin"))
                .run();

        String suffix = copiedInClear ? "_v2" : "";
        for (StoredRow row : List.of(rig.row(STAFF, 1), rig.row(STAFF + "__history", 1))) {
            Map.of(
                            "pay" + suffix,
                            "1200.5",
                            "hours" + suffix,
                            "100",
                            "ill" + suffix,
                            "true",
                            "born" + suffix,
                            "1980-07-15",
                            "seen" + suffix,
                            "2024-03-05T10:15:00Z",
                            "web_url",
                            "https://example.com/secret",
                            "web_description",
                            "A secret",
                            "union_label",
                            "secret union")
                    .forEach((column, clear) ->
                            assertThat(row.get(column)).as(column).isEqualTo(Masked.hash(clear)));
            assertThat(row.get("ended")).isEqualTo(Instant.parse("2024-03-01T00:00:00Z"));
            assertThat(row.get("pin")).isEqualTo("****");
            assertThat(row.get("client_id")).isNull();
        }
        assertThat(rig.row(STAFF, 1).get("client_value")).isEqualTo(Masked.hash("Acme"));
        assertThat(rig.row(STAFF, 2).get("pay" + suffix)).isNull();
        assertThat(rig.row(STAFF + "__log", 1).get("value")).isEqualTo(Masked.hash("secret entry"));
        assertThat(Leaks.find(rig, "secret")).isEmpty();
        assertThat(Leaks.find(rig, Value.Term.of("secret union").id().toString()))
                .isEmpty();
        rig.assertVerifies();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLookupHoldsTheSameHashAndAFormulaIsLeftOut(boolean copiedInClear, Rig rig) {
        SpList staff = staff(rig);
        staff.addColumn(
                "Copy", ColumnSpec.calculated("=Ssn", ColumnType.TEXT, item -> new Value.Text(item.text("Ssn"))));
        SpList badges = rig.site()
                .addList("Badges")
                .addColumn("Who", ColumnSpec.lookup(staff, "Ssn"))
                .addColumn("Through", ColumnSpec.lookup(staff, "Copy"))
                .addColumn("Holder", ColumnSpec.lookup(staff))
                .addProjectedLookup("Holder", "Ssn");
        badges.add(Values.title("Badge").lookup("Who", 1).lookup("Through", 1).lookup("Holder", 1));
        if (copiedInClear) {
            rig.configure(Config::withHistory).run();
        }

        hashing(rig, "Ssn").run();
        assertThat(Leaks.find(rig, "secret")).isEmpty();
        staff.edit(1, Values.of().text("Ssn", "secret-new"));
        rig.run();

        assertThat(Leaks.find(rig, "secret")).isEmpty();
        assertThat(rig.row("sales_badges", 1).get("who_value"))
                .isEqualTo(rig.row(STAFF, 1).get("ssn"))
                .isEqualTo(Masked.hash("secret-new"));
        assertThat(rig.row("sales_badges", 1).integer("who_id")).isEqualTo(1);
        rig.assertVerifies();
    }

    @Test
    void frozenColumnsIssuesAndListsThatLeftTheConfigAreCovered(Rig rig) {
        SpList staff = staff(rig).addColumn("Pay", ColumnSpec.number());
        staff.edit(1, Values.of().raw("Pay", "\"secret pay\""));
        rig.site()
                .addList("Leavers")
                .addColumn("Ssn", ColumnSpec.text())
                .add(Values.of().text("Ssn", "secret-3"));
        rig.run();
        staff.retypeColumn("Ssn", ColumnSpec.richText());
        rig.run();
        assertThat(Leaks.find(rig, "secret")).contains("sp_sync_issues", "sales_leavers");

        rig.configure(config -> config.list("Staff").masking(Mask.HASH, "Ssn", "Pay"))
                .run();

        assertThat(Leaks.find(rig, "secret")).isEmpty();
        assertThat(rig.row(STAFF, 1).get("ssn")).isEqualTo(Masked.hash("secret-1"));
        assertThat(rig.row("sales_leavers", 1).get("ssn")).isEqualTo(Masked.hash("secret-3"));
        rig.assertVerifies();
    }

    @Test
    void theEmbeddingProviderGetsNothingOfAMaskedColumn(Rig rig) {
        FakeEmbedder embedder = new FakeEmbedder();
        SpList staff = staff(rig);
        rig.writeTo(new MemoryStore(MemoryStore.SEARCH))
                .embedWith(embedder)
                .configure(config -> config.embedding("a", "Title", "Ssn"))
                .run();
        staff.delete(2);
        assertThat(embedder.drain()).contains("Ada\nsecret-1");

        rig.configure(config -> config.embedding("a", "Title", "Ssn").masking(Mask.HASH, "Ssn"))
                .run();

        assertThat(embedder.drain()).containsOnly("Ada");
        assertThat(rig.row(STAFF, 1).get("sp_embedding")).isEqualTo(embedder.vectorOf("Ada"));
        assertThat(Leaks.find(rig, "secret")).isEmpty();
        rig.assertVerifies();
    }

    @Test
    void aCombinedTableIsMaskedForRetiredAndVanishedSitesToo(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 3).configure(Config::withHistory);
        rig.run();
        sites.risks(0).delete(2);
        sites.risks(1).removeColumn("Tags");
        sites.site(2).deleteList(sites.risks(2));
        rig.run();

        sites.configure(config -> config.withHistory().masking(Mask.HASH, "Cost", "Tags"));
        rig.run();

        assertThat(sites.column(TemplateSites.RISKS, "cost")).containsOnly("null");
        assertThat(sites.row(TemplateSites.RISKS, "Strike a").get("cost_v2")).isEqualTo(Masked.hash("20.5"));
        assertThat(sites.row("v_" + TemplateSites.RISKS, "Flood b").toString()).contains(Masked.hash("100"));
        assertThat(Leaks.find(rig, "Legal")).isEmpty();
        rig.assertVerifies();
    }

    @Test
    void aMistypedOrUnsuitedWordCopiesNothingOfTheList(Rig rig) {
        staff(rig);

        assertThatThrownBy(hashing(rig, "Snn")::run).hasMessageContaining("Snn");
        assertThat(rig.configure(config -> config.masking(Mask.YEAR, "Ssn")).failingRun())
                .hasMessageContaining("does not suit");
        rig.configure(config -> config.list(
                "Staff",
                ListSettings.builder().maskColumns(Map.of("Snn", Mask.HASH)).build()));
        assertThat(rig.failingRun()).hasMessageContaining("Snn");

        assertThat(Leaks.find(rig, "secret")).isEmpty();
    }

    @Test
    void aMaskOutlastsARenameAndAReset(Rig rig) {
        SpList staff = staff(rig).retitleColumn("Ssn", "National id");
        hashing(rig, "National id").run();

        staff.retitleColumn("Ssn", "Number");
        rig.run();
        rig.reset("Staff");
        rig.run();

        assertThat(Leaks.find(rig, "secret")).isEmpty();
        assertThat(rig.row(STAFF, 1).toString()).contains(Masked.hash("secret-1"));
    }

    @Test
    void aMissingShortOrOtherKeyIsRefusedBeforeAnyRowIsWritten(Rig rig) {
        SpList staff = staff(rig);
        hashing(rig, "Ssn");
        assertThatThrownBy(() -> runWithKey(rig, null)).hasMessageContaining("no mask_key");
        assertThatThrownBy(() -> runWithKey(rig, "short")).hasMessageContaining("shorter than 32");
        assertThat(rig.store().tables()).isEmpty();
        rig.run();
        staff.add(Values.title("Bo").text("Ssn", "secret-3"));
        rig.site()
                .addList("Badges")
                .addColumn("Ssn", ColumnSpec.text())
                .add(Values.of().text("Ssn", "secret-1"));

        assertThatThrownBy(() -> runWithKey(rig, OTHER_KEY)).hasMessageContaining("not the key");

        assertThat(rig.rows(STAFF)).hasSize(2);
        assertThat(rig.store().tables()).doesNotContain("sales_badges");
        assertThat(Leaks.find(rig, Masked.KEY)).isEmpty();
    }

    @Test
    void aRunThatExcludesTheHashedColumnsLetsTheKeyChange(Rig rig) {
        SpList staff = staff(rig);
        hashing(rig, "Ssn").run();
        staff.delete(2);
        rig.configure(config -> config.excluding("Ssn").withHistory()).run();

        assertThat(runWithKey(hashing(rig, "Ssn"), OTHER_KEY).lists()).allMatch(list -> list.failure() == null);

        assertThat(rig.row(STAFF, 1).toString()).containsPattern("ssn\\w*=[0-9a-f]{64}");
        for (String gone : List.of("secret", Masked.hash("secret-1"), Masked.hash("secret-2"))) {
            assertThat(Leaks.find(rig, gone)).isEmpty();
        }
    }

    @Test
    void givingAndTakingOffAMaskAreRecordedOnce(Rig rig) {
        staff(rig);
        rig.run();
        hashing(rig, "Ssn").run();
        rig.run();

        rig.configure(Config::withHistory).run();

        assertThat(rig.row(STAFF, 1).get("ssn")).isEqualTo("secret-1");
        assertThat(rig.rows("sp_sync_events"))
                .filteredOn(event -> "Ssn".equals(event.get("internal_name")))
                .map(event -> event.get("kind"))
                .containsExactlyInAnyOrder("column_masked", "column_unmasked");
    }

    @Test
    void aMaskedLookupIntoAnEmptyListCostsNoReadOfItsOwnList(Rig rig) {
        SpList doctors = rig.site().addList("Doctors");
        SpList staff = staff(rig).addColumn("Doctor", ColumnSpec.lookup(doctors));
        rig.configure(config -> config.masking(Mask.LAST4, "Doctor")).run();
        rig.server().log().clear();

        rig.run();

        assertThat(rig.server().log().count(request -> request.isFor(staff) && request.isDelta()))
                .isOne();
        staff.edit(1, Values.of().lookup("Doctor", doctors.add(Values.title("Dr Snow"))));
        rig.run();
        assertThat(rig.row(STAFF, 1).text("doctor_value")).isEqualTo("****Snow");
        doctors.delete(1);
        rig.run();
        assertThat(rig.row(STAFF, 1).get("doctor_value")).isNull();
    }
}

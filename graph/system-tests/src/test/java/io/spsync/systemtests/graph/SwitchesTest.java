package io.spsync.systemtests.graph;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.Switch;
import io.spsync.sandbox.Tenant;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Rig;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whichever way Graph turns out to behave, the copy is the same one, or a warning says what it lacks. */
class SwitchesTest implements InMemory {
    private static final Map<Switch, String> WARNINGS = Map.of(
            Switch.Delta.FORBIDDEN, "read in full",
            Switch.Delta.UNSUPPORTED, "read in full",
            Switch.Drive.FORBIDDEN, "each file's hash takes a unit",
            Switch.UserList.FORBIDDEN, "user list");
    /** What a setting rightly changes, by the start of a cell's name. */
    private static final Map<Switch, List<String>> CHANGES = Map.of(
            Switch.Restores.NEW_ETAG,
            List.of("sales_projects.sp_etag", "sales_docs.sp_etag"),
            Switch.SiteIds.UNIQUE,
            List.of(
                    "hr_clients.sp_list_id",
                    "hr_clients.sp_etag",
                    "sp_lists.list_id",
                    "sp_lists.site_key",
                    "sp_lists.columns_hash",
                    "sp_sites.site_key",
                    "sp_sites.site_id",
                    "sp_lists.item_url_prefix"),
            Switch.ContentTypes.FORBIDDEN,
            List.of("sp_lists.columns_hash"),
            Switch.FormulaErrors.PREFIXED,
            List.of("sp_sync_issues.raw_value"),
            Switch.FormulaErrors.OBJECT,
            List.of("sp_sync_issues.raw_value"));

    private static final Outcome USUAL = play(List.of());

    /** @param cells of the whole copy after each run, by table and column */
    private record Outcome(List<Map<String, List<String>>> cells, List<String> warnings) {}

    @Test
    void theUsualCopyHoldsTheRightValues() {
        Map<String, List<String>> edited = USUAL.cells().get(1);
        Map<String, List<String>> restored = USUAL.cells().get(2);

        assertThat(edited.get("sales_projects.sp_deleted_at"))
                .containsExactly("null", "set", "set", "null", "null", "null");
        assertThat(edited.get("sales_docs.sp_deleted_at"))
                .containsExactly("null", "null", "null", "set", "set", "null");
        assertThat(restored.get("sales_projects.sp_deleted_at"))
                .containsExactly("null", "null", "set", "null", "null", "null");
        assertThat(restored.get("sales_docs.sp_deleted_at")).containsOnly("null");
        assertThat(restored.get("sales_projects.client_value"))
                .containsExactly("Apex", "Client 2", "Client 3", "Client 4", "null", "Client 4");
        assertThat(restored.get("sales_projects.region_label")).startsWith("Asia", "Europe");
        assertThat(restored.get("sales_projects.web_url")).startsWith("null", "https://example.com/2");
        assertThat(restored.get("sales_projects.due"))
                .startsWith("2026-03-27", "2026-03-28", "2026-03-29", "2026-03-30");
        assertThat(restored.get("sales_projects.total")).startsWith("1234.5000", "2469.0000");
        assertThat(restored.get("sales_projects.ratio")).endsWith("0.25", "null", "0.25");
        assertThat(restored.get("sales_projects.active")).startsWith("true", "false");
        assertThat(restored.get("sales_projects.office_lat")).startsWith("47.6");
        assertThat(restored.get("sales_projects__partners.lookup_value")).startsWith("Client 4", "Client 2", "Apex");
        assertThat(restored.get("sales_projects__tags.sp_item_id")).containsOnly("2", "3", "4", "6");
        assertThat(restored.get("sales_projects__topics.label")).startsWith("Energy", "Safety");
        assertThat(restored.get("sales_wide.l14_value")).containsExactly("Client 3");
        assertThat(restored.get("sales_docs.file_size")).containsExactly("null", "null", "11", "null", "20", "30");
        assertThat(restored.get("sales_docs.file_folder_path")).element(2).isEqualTo("/sites/sales/Docs/Tenders/2026");
        assertThat(restored.get("sales_docs.file_hash"))
                .filteredOn(hash -> hash.endsWith("="))
                .hasSize(3);
        assertThat(restored.get("hr_clients.title")).containsExactly("Not a sales client");
        assertThat(restored.get("sp_users.login"))
                .containsExactlyInAnyOrder("admin@contoso.com", "ana@contoso.com", "bo@contoso.com");
        assertThat(USUAL.warnings())
                .noneMatch(warning -> WARNINGS.values().stream().anyMatch(warning::contains));
    }

    @ParameterizedTest
    @MethodSource("otherSettings")
    void theCopyIsTheUsualOneUnder(Switch setting) {
        Outcome outcome = play(List.of(setting));

        assertUsual(outcome, List.of(setting));
        if (WARNINGS.containsKey(setting)) {
            assertThat(outcome.warnings()).anyMatch(warning -> warning.contains(requireNonNull(WARNINGS.get(setting))));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void theCopyIsTheUsualOneUnderManySettingsAtOnce(long seed) {
        Random random = new Random(seed * 7919);
        // With the drive closed as well, no hash is to be had; nor a label, without the hidden list of terms.
        List<Switch> settings = otherSettings()
                .map(Named::getPayload)
                .filter(setting -> setting != Switch.DriveItem.REFUSED
                        && setting != Switch.TermList.FORBIDDEN
                        && random.nextInt(3) == 0)
                .toList();

        assertUsual(play(settings), settings);
    }

    @Test
    void withNoRouteToHashesTheyAreEmptyAndAWarningSaysSo() {
        Outcome outcome = play(List.of(Switch.Drive.FORBIDDEN, Switch.DriveItem.REFUSED));

        assertThat(outcome.cells().get(2).get("sales_docs.file_hash")).containsOnly("null");
        assertThat(outcome.warnings()).anyMatch(warning -> warning.contains("file_hash is empty"));
    }

    /** All but the defaults, and the refusals of whole lists, which {@link GrantsTest} and {@link SilentLossTest} take. */
    static Stream<Named<Switch>> otherSettings() {
        return Switch.all().stream()
                .filter(setting -> !setting.equals(new Tenant().setting(setting.getClass()))
                        && !(setting instanceof Switch.Answers))
                .map(setting -> Named.of(setting.getClass().getSimpleName() + "." + setting, setting));
    }

    private static void assertUsual(Outcome outcome, List<Switch> settings) {
        List<String> changed = settings.stream()
                .flatMap(setting -> CHANGES.getOrDefault(setting, List.of()).stream())
                .toList();
        for (int run = 0; run < USUAL.cells().size(); run++) {
            Map<String, List<String>> expected =
                    new TreeMap<>(requireNonNull(USUAL.cells().get(run)));
            expected.keySet().removeIf(name -> changed.stream().anyMatch(name::startsWith));
            Map<String, List<String>> actual = outcome.cells().get(run);
            assertThat(actual.keySet())
                    .as("columns of run %d under %s", run, settings)
                    .isEqualTo(USUAL.cells().get(run).keySet());
            expected.forEach((name, cells) -> assertThat(actual.get(name))
                    .as("%s under %s", name, settings)
                    .isEqualTo(cells));
        }
    }

    private static Outcome play(List<Switch> settings) {
        try (MemoryStore store = new MemoryStore();
                Rig rig = new Rig(store)) {
            settings.forEach(rig.tenant()::set);
            Workload workload = new Workload(rig);
            Outcome outcome = new Outcome(new ArrayList<>(), new ArrayList<>());
            for (Runnable edits : List.<Runnable>of(() -> {}, workload::editAndDelete, workload::restore)) {
                edits.run();
                outcome.warnings().addAll(Rig.warnings(rig.run()));
                outcome.cells().add(cells(store));
            }
            assertThat(rig.run().lists()).allMatch(list -> list.added() + list.changed() + list.deleted() == 0);
            rig.assertVerifies();
            return outcome;
        }
    }

    private static Map<String, List<String>> cells(MemoryStore store) {
        Map<String, List<String>> cells = new TreeMap<>();
        for (String table : store.tables()) {
            if (List.of("sp_sync_state", "sp_sync_runs", "sp_sync_events").contains(table)) {
                continue;
            }
            // A placeholder stays in sp_users after its person resolves. A row that still pointed at one would differ.
            List<StoredRow> rows = store.rows(table).stream()
                    .filter(row -> !table.equals("sp_users")
                            || !String.valueOf(row.get("login")).startsWith("unresolved:"))
                    .toList();
            for (String column : store.columns(table)) {
                boolean ownClock = column.equals("sp_synced_at") || column.equals("sp_deleted_at");
                Stream<String> values = rows.stream()
                        .map(row -> ownClock && row.get(column) != null ? "set" : String.valueOf(row.get(column)));
                // A column whose type is learned from its values joins the table, and so the catalog, after the others.
                cells.put(table + "." + column, (table.equals("sp_columns") ? values.sorted() : values).toList());
            }
        }
        return cells;
    }
}

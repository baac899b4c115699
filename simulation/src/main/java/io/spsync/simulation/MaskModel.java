package io.spsync.simulation;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.ListSettings.Mask;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Masked;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The masks of a scenario, and what the manual says they make of each stored cell. It shares no code with the engine. */
final class MaskModel {
    /** The masks that suit each column. */
    static final Map<String, List<Mask>> SUITED = new TreeMap<>(Map.of(
            "Ssn", List.of(Mask.HASH, Mask.LAST4),
            "Token", List.of(Mask.HASH),
            "Pay", List.of(Mask.HASH, Mask.LAST4),
            "Born", List.of(Mask.YEAR, Mask.MONTH),
            "Doctor", List.of(Mask.HASH),
            "Needs", List.of(Mask.HASH, Mask.LAST4)));

    private static final Map<String, String> STAFF_COLUMNS =
            Map.of("Ssn", "ssn", "Token", "token", "Pay", "pay", "Born", "born", "Doctor", "doctor_user_id");

    final Map<String, Mask> masks = new TreeMap<>();

    private final StoreFixture store;
    private final List<StaffSite> sites;

    /** The columns whose mask was changed or taken off, which may cost deleted rows their values. */
    private final Set<String> unsettled = new HashSet<>();

    private final Map<Object, Object> pseudonyms = new HashMap<>();

    /** The stored values of one item's column in one row. A number has several columns once its type has changed. */
    private record Cells(
            String place, String column, List<Object> found, List<Object> had, boolean current, boolean lookup) {}

    MaskModel(StoreFixture store, List<StaffSite> sites) {
        this.store = store;
        this.sites = sites;
    }

    /** @param mask null to take it off */
    void set(String column, @Nullable Mask mask) {
        Mask before = mask == null ? masks.remove(column) : masks.put(column, mask);
        if (before != null && before != mask) {
            unsettled.add(column);
        }
    }

    /** However a run ends, no value is masked twice. A stopped conversion may leave a marker before a hash. */
    void checkMaskedAtMostOnce() {
        for (Cells cells : cells()) {
            if (!cells.column().equals("Doctor")) {
                Set<String> forms = forms(cells.had(), requireNonNull(SUITED.get(cells.column())));
                cells.had().forEach(value -> forms.add(text(value)));
                assertThat(cells.found().stream().map(value -> text(value).replaceFirst(".*hash:", "")))
                        .as("masked twice: " + cells.place())
                        .isSubsetOf(forms);
            }
        }
    }

    /** Each clear cell of a column that is now masked, so that a run can be shown to add none. */
    Set<String> clearCells() {
        Set<String> clear = new TreeSet<>();
        for (Cells cells : cells()) {
            if (masks.containsKey(cells.column())) {
                cells.found().stream()
                        .filter(value ->
                                cells.had().stream().anyMatch(had -> text(had).equals(text(value))))
                        .forEach(value -> clear.add(cells.place() + " " + value));
            }
        }
        return clear;
    }

    /** The texts that must be in no table, state record or file. */
    List<String> secrets() {
        return masks.keySet().stream()
                .map(column -> column.equals("Token") ? "c1ea".repeat(14) : StaffSite.CLEAR + column)
                .toList();
    }

    /** After an undisturbed run. */
    void check() {
        assertThat(clearCells()).as("still clear").isEmpty();
        for (Cells cells : cells()) {
            Mask mask = masks.get(cells.column());
            Object latest = cells.had().get(cells.had().size() - 1);
            List<String> found = cells.found().stream().map(MaskModel::text).toList();
            if (!unsettled.contains(cells.column()) && !cells.lookup()) {
                assertThat(found).as("lost: " + cells.place()).isNotEmpty();
            }
            if (cells.column().equals("Doctor")) {
                cells.found().stream().filter(id -> mask != null).forEach(id -> checkPseudonym(cells, latest, id));
            } else if (cells.current()) {
                assertThat(found)
                        .as("wrong: " + cells.place())
                        .contains(mask == null ? text(latest) : masked(mask, latest));
            } else if (mask != null) {
                // A first day of a year is one of a month too, and a frozen column keeps the mask that it had.
                boolean mayDiffer = unsettled.contains(cells.column())
                        && Set.of("Born", "Pay").contains(cells.column());
                assertThat(found)
                        .as("mixed: " + cells.place())
                        .isSubsetOf(forms(
                                cells.had(), mayDiffer ? requireNonNull(SUITED.get(cells.column())) : List.of(mask)));
            }
        }
    }

    private void checkPseudonym(Cells cells, Object person, Object id) {
        assertThat(id).as("masked twice: " + cells.place()).isEqualTo(pseudonyms.computeIfAbsent(person, unused -> id));
        assertThat(pseudonyms.values()).doesNotHaveDuplicates();
        assertThat(store.rows("sp_users")).extracting(user -> user.get("id")).doesNotContain(id);
    }

    private List<Cells> cells() {
        List<Cells> all = new ArrayList<>();
        Copy copy = new Copy(store);
        for (String table : copy.everyTable()) {
            if (table.matches("hr_(staff|badges).*") && copy.columns(table).contains("sp_item_id")) {
                copy.rows(table).forEach(row -> addCells(all, table.substring("hr_".length()), row, siteOf(row, copy)));
            }
        }
        return all;
    }

    private void addCells(List<Cells> all, String table, StoredRow row, StaffSite site) {
        int id = (int) row.id("sp_item_id");
        Map<String, String> columns = switch (table) {
            case "staff", "staff__history" -> STAFF_COLUMNS;
            case "staff__needs" -> Map.of("Needs", "value");
            case "badges" -> Map.of("Ssn", "who_value");
            case "badges__also" -> Map.of("Ssn", "lookup_value");
            default -> Map.of();
        };
        boolean version = table.endsWith("__history");
        new TreeMap<>(columns)
                .forEach((column, stored) -> all.add(new Cells(
                        table + "." + column + " of " + id + (version ? "/" + row.get("ordinal") : "") + " in "
                                + site.site.title(),
                        column,
                        row.columns().stream()
                                .filter(name ->
                                        name.equals(stored) || (column.equals("Pay") && name.startsWith("pay_v")))
                                .flatMap(name -> Stream.ofNullable(row.get(name)))
                                .toList(),
                        site.had(id, column),
                        site.lives(id) && !version,
                        // A lookup loses its text with its target.
                        table.startsWith("badges"))));
    }

    private StaffSite siteOf(StoredRow row, Copy copy) {
        if (!row.columns().contains("sp_source_id")) {
            return sites.get(0);
        }
        // A commit without a transaction may be cut short after any row, but never stores a child before its item.
        Object collection = Stream.of("hr_staff", "hr_badges")
                .flatMap(table -> copy.rows(table).stream())
                .filter(item -> item.id("sp_source_id") == row.id("sp_source_id"))
                .map(item -> requireNonNull(item.get("sp_site_id")))
                .findFirst()
                .orElseThrow();
        return sites.stream()
                .filter(each -> each.site.collectionId().equals(collection))
                .findFirst()
                .orElseThrow();
    }

    private static Set<String> forms(List<Object> values, List<Mask> masks) {
        return masks.stream()
                .flatMap(mask -> values.stream().map(value -> masked(mask, value)))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static String masked(Mask mask, Object value) {
        String text = text(value);
        return switch (mask) {
            case HASH -> Masked.hash(text);
            case LAST4 -> "****" + text.substring(text.length() - 4);
            case YEAR -> text.substring(0, 4) + "-01-01";
            case MONTH -> text.substring(0, 7) + "-01";
        };
    }

    private static String text(Object value) {
        return value instanceof Number number ? Long.toString(number.longValue()) : value.toString();
    }
}

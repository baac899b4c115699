package io.spsync.simulation;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What a combined table must hold. It finds a value's column by its type, and shares no naming code with the engine. */
final class CombinedModel {
    static final String TABLE = "proj_risks";

    private final StoreFixture store;
    private final List<StoredRow> rows;

    /** By column and type, where its values were found. */
    private final Map<String, String> places = new HashMap<>();

    CombinedModel(StoreFixture store) {
        this.store = store;
        this.rows = store.tables().contains(TABLE) ? store.rows(TABLE) : List.of();
    }

    /** Whether each of a site's rows is live, by item id. */
    Map<Integer, Boolean> liveness(ProjectSite site) {
        return rowsOf(rows, site).stream()
                .collect(Collectors.toMap(row -> (int) row.id("sp_item_id"), row -> row.get("sp_deleted_at") == null));
    }

    void check(List<ProjectSite> sites) {
        assertThat(rows).extracting(row -> row.id("sp_row_id")).doesNotHaveDuplicates();
        List<StoredRow> view = store.rows("v_" + TABLE);
        Map<Long, String> areas = new HashMap<>();
        store.rows("proj_areas").forEach(area -> areas.put(area.id("sp_row_id"), String.valueOf(area.get("title"))));
        for (ProjectSite site : sites) {
            List<StoredRow> shown = rowsOf(view, site);
            assertThat(shown)
                    .as("the view's rows of " + site.name)
                    .extracting(row -> (int) row.id("sp_item_id"))
                    .containsExactlyInAnyOrderElementsOf(site.items.keySet());
            for (StoredRow row : shown) {
                assertThat(row.get("sp_site_url")).isEqualTo(site.site.url());
                assertThat(areas.get(row.integer("area_row_id"))).isEqualTo("Area of " + site.name);
                ProjectSite.DRIFTING.forEach(column -> check(site, row, column));
            }
        }
    }

    /** The value is in the one column of its type. Any other column of the view shows the same, or nothing. */
    private void check(ProjectSite site, StoredRow row, String column) {
        String wanted =
                requireNonNull(site.items.get((int) row.id("sp_item_id"))).get(column);
        ProjectSite.Kind kind = site.columns.get(column);
        String stem = column.toLowerCase(Locale.ROOT);
        String subject = column + " of item " + row.id("sp_item_id") + " of " + site.name + " in " + row;
        List<String> holders = new ArrayList<>();
        for (String name : row.columns()) {
            Object value = row.get(name);
            if (name.matches(stem + "(_v\\d)?") && value != null) {
                assertThat(text(value)).as(subject).isEqualTo(wanted);
                if (kind != null && kindOf(value) == kind.family()) {
                    holders.add(name);
                }
            }
        }
        if (kind == ProjectSite.Kind.TAGS) {
            for (String child : store.tables()) {
                if (child.matches(TABLE + "__" + stem + "(_v\\d)?")) {
                    store.rows(child).stream()
                            .filter(tag -> tag.id("sp_row_id") == row.id("sp_row_id"))
                            .forEach(tag -> {
                                assertThat(tag.get("value")).as(subject).isEqualTo(wanted);
                                holders.add(child);
                            });
                }
            }
        }
        if (wanted != null && kind != null) {
            assertThat(holders).as(subject).hasSize(1);
            assertThat(places.computeIfAbsent(column + kind.family(), unused -> holders.get(0)))
                    .as(subject)
                    .isEqualTo(holders.get(0));
        }
    }

    private static List<StoredRow> rowsOf(List<StoredRow> all, ProjectSite site) {
        return all.stream()
                .filter(row -> site.site.collectionId().equals(row.get("sp_site_id")))
                .toList();
    }

    private static ProjectSite.Kind kindOf(Object value) {
        if (value instanceof Number) {
            return ProjectSite.Kind.CURRENCY;
        }
        return value instanceof Boolean ? ProjectSite.Kind.FLAG : ProjectSite.Kind.TEXT;
    }

    private static String text(Object value) {
        return value instanceof Number number ? Long.toString(number.longValue()) : value.toString();
    }
}

package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.ListSettings.Mask;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Masked;
import java.util.List;

/** A column and a list that appear as a scenario's holds are turned on. They are later released, the column with a mask. */
final class HoldModel {
    private static final String NOTE = StaffSite.CLEAR + "Notes";
    private static final String CASE = StaffSite.CLEAR + "Cases";

    private enum Stage {
        OFF,
        HELD,
        RELEASED
    }

    private final StoreFixture store;
    private final List<StaffSite> sites;
    private Stage stage = Stage.OFF;

    HoldModel(StoreFixture store, List<StaffSite> sites) {
        this.store = store;
        this.sites = sites;
    }

    /** Returns what it did. Every list must have had a run, since a hold lets a first run's columns pass. */
    String advance() {
        if (stage == Stage.OFF) {
            for (StaffSite each : sites) {
                each.staff.addColumn("Notes", ColumnSpec.text());
                each.staff.items().stream()
                        .map(item -> item.id())
                        .toList()
                        .forEach(id -> each.staff.edit(id, Values.of().text("Notes", NOTE)));
                each.site.addList("Cases").add(Values.title(CASE));
            }
        }
        stage = stage == Stage.OFF ? Stage.HELD : Stage.RELEASED;
        return "Notes and Cases are " + stage;
    }

    Config apply(Config config) {
        return switch (stage) {
            case OFF -> config;
            case HELD -> config.holdingColumns().holdingLists();
            case RELEASED ->
                config.holdingColumns("Notes").holdingLists("Cases").masking(Mask.HASH, "Notes");
        };
    }

    /** The texts that must be nowhere, however a run ends. */
    List<String> secrets() {
        return stage == Stage.RELEASED ? List.of(NOTE) : List.of(NOTE, CASE);
    }

    /** After an undisturbed run. */
    void check() {
        if (stage == Stage.RELEASED) {
            assertThat(store.rows("hr_cases")).as("still held").hasSameSizeAs(sites);
            assertThat(store.rows("hr_staff"))
                    .map(row -> row.get("notes"))
                    .as("released")
                    .isSubsetOf(null, Masked.hash(NOTE));
        } else {
            assertThat(store.tables()).as("not held").doesNotContain("hr_cases");
            assertThat(store.columns("hr_staff")).as("not held").doesNotContain("notes");
        }
    }
}

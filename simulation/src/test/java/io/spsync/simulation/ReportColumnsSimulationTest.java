package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.RunOptions;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.CrashInjector;
import io.spsync.testkit.sync.Rig;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Local times and plain text are turned on, moved, masked and forked at any time, and runs crash at any step. */
class ReportColumnsSimulationTest {
    private static final List<String> ZONES = List.of("Europe/Berlin", "Asia/Kolkata", "America/Santiago");

    static IntStream seeds() {
        return IntStream.rangeClosed(1, 30);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theyAgreeWithTheirColumnsOnceARunHasEnded(int seed) {
        SeededRandom random = new SeededRandom(seed);
        MemoryStore store = new MemoryStore();
        CrashInjector crashes = new CrashInjector();
        crashes.watch(store, table -> true);
        try (Rig rig = new Rig(store).oneThread()) {
            SpList list = rig.site()
                    .addList("Visits")
                    .addColumn("Arrival", ColumnSpec.dateTime())
                    .addColumn("Notes", ColumnSpec.richText());
            boolean combined = random.oneIn(2);
            boolean history = random.oneIn(2);
            int turnedOn = random.between(0, 3);
            boolean masked = false;
            for (int round = 0; round < 6; round++) {
                list.add(visit(random));
                switch (random.between(0, 5)) {
                    case 0 -> list.delete(random.pick(list.items()).id());
                    case 1 -> rig.site().changeZone(ZoneId.of(random.pick(ZONES)));
                    case 2 -> list.recreateColumn("Notes", ColumnSpec.richText());
                    case 3 -> masked |= random.oneIn(2);
                    default -> list.edit(random.pick(list.items()).id(), visit(random));
                }
                Config config = Config.of(rig.site());
                config = combined ? config.sites("sales", rig.site()) : config;
                config = history ? config.withHistory().withViews() : config;
                config = masked ? config.masking(Mask.MONTH, "Arrival") : config;
                rig.use((round >= turnedOn ? config.withReportColumns() : config).replication());
                rig.time().clock().advance(Duration.ofHours(1));
                crashes.crashesAt(random.between(0, 20), () -> rig.attempt(RunOptions.DEFAULT));
                if (round >= turnedOn && (round == 5 || random.oneIn(2))) {
                    rig.run();
                    check(rig, masked);
                }
            }
        }
    }

    private static Values visit(SeededRandom random) {
        return Values.title("Visit")
                .dateTime(
                        "Arrival",
                        Instant.parse("2026-01-01T00:00:00Z").plus(Duration.ofHours(random.between(0, 9000))))
                .text("Notes", "<p>Note " + random.serial() + "</p>");
    }

    private static void check(Rig rig, boolean masked) {
        for (StoredRow row : rig.rows("sales_visits")) {
            if (masked && row.columns().contains("arrival_local")) {
                assertThat(row.get("arrival_local")).isNull();
            }
            if (row.get("sp_deleted_at") != null) {
                continue;
            }
            for (String time : masked ? List.of("sp_modified") : List.of("sp_modified", "arrival")) {
                assertThat(row.timestamp(time + "_local"))
                        .isEqualTo(row.timestamp(time)
                                .atZone(rig.site().zone())
                                .toLocalDateTime()
                                .toInstant(ZoneOffset.UTC));
            }
            String notes = row.columns().stream()
                    .filter(name -> name.matches("notes(_v\\d)?"))
                    .max(String::compareTo)
                    .orElseThrow();
            String html = row.text(notes);
            assertThat(row.text(notes + "_text")).isEqualTo(html == null ? null : html.replaceAll("<[^>]*>", ""));
        }
        rig.assertVerifies();
    }
}

package io.spsync.simulation;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.source.SiteGroup;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Rig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A scenario of a column that keeps changing its type, under {@code on_retype: replace}, with runs that crash. */
final class RetypeSimulation {
    private static final String TABLE = "team_cases";
    private static final String COLUMN = "Val";

    /** Each with where its value is under the plain name. */
    private enum Shape {
        TEXT(TABLE, "val"),
        NUMBER(TABLE, "val"),
        LINK(TABLE, "val_description"),
        CHOICES(TABLE + "__val", "value"),
        TERMS(TABLE + "__val", "label");

        final String table;
        final String column;

        Shape(String table, String column) {
            this.table = table;
            this.column = column;
        }
    }

    private final Scenario scenario;
    private final Rig rig;
    private final SeededRandom random;
    private final boolean combined;
    private final boolean withHistory;
    private final int shards;
    private final Map<SpList, Shape> shapes = new LinkedHashMap<>();
    private final Map<SpList, Object> liveValues = new HashMap<>();
    private final List<String> ofDeletedItems = new ArrayList<>();
    private boolean replaces;
    private boolean excluded;

    RetypeSimulation(Scenario scenario) {
        this.scenario = scenario;
        rig = scenario.rig;
        random = scenario.random;
        combined = random.oneIn(2);
        withHistory = random.oneIn(2);
        shards = combined ? random.between(1, 2) : 1;
    }

    void play() {
        scenario.skipCatalogSteps();
        scenario.note("combined " + combined + ", history " + withHistory + ", shards " + shards);
        for (int i = combined ? 2 : 1; i > 0; i--) {
            SpList list = (combined ? rig.tenant().addSite("/sites/team" + i) : rig.site())
                    .addList("Cases")
                    .addColumn(COLUMN, ColumnSpec.text());
            list.add(Values.title("Case"));
            retype(list, Shape.TEXT);
        }
        undisturbedRun();
        for (int round = random.between(2, 4); round > 0; round--) {
            Shape shape = random.pick(List.of(Shape.values()));
            List.copyOf(shapes.keySet()).stream()
                    .filter(list -> !random.oneIn(6))
                    .forEach(list -> retype(list, shape));
            // A change between two types that Graph does not declare is found by the daily check.
            rig.time().clock().advance(Duration.ofHours(25));
            replaces = !random.oneIn(5);
            while (!random.oneIn(3)) {
                scenario.crashesAt(
                        random.between(0, random.among(15, 40, 80)), "RUN", () -> run(random.between(0, shards - 1)));
            }
            if (round > 1 || random.oneIn(2)) {
                undisturbedRun();
                addAndDelete();
            }
        }
        excluded = true;
        undisturbedRun();
    }

    private void retype(SpList list, Shape shape) {
        ColumnSpec spec = switch (shape) {
            case TEXT -> ColumnSpec.text();
            case NUMBER -> ColumnSpec.number();
            case LINK -> ColumnSpec.hyperlink();
            case CHOICES -> ColumnSpec.multiChoice("any");
            case TERMS -> ColumnSpec.multiTerm();
        };
        boolean anew = random.oneIn(4);
        scenario.note(list.site().path() + (anew ? " makes it again as " : " retypes it to ") + shape);
        (anew ? list.recreateColumn(COLUMN, spec) : list.retypeColumn(COLUMN, spec)).edit(1, filled(list, shape));
        shapes.put(list, shape);
    }

    private Values filled(SpList list, Shape shape) {
        int serial = random.serial();
        String text = "secret" + serial + "x";
        liveValues.put(list, shape == Shape.NUMBER ? (Object) (double) serial : text);
        return switch (shape) {
            case TEXT -> Values.of().text(COLUMN, text);
            case NUMBER -> Values.of().number(COLUMN, serial);
            case LINK -> Values.of().link(COLUMN, "https://example.com", text);
            case CHOICES -> Values.of().choices(COLUMN, text);
            case TERMS -> Values.of().terms(COLUMN, text);
        };
    }

    /** A deleted item's value cannot be read again, so it shows whether old values survive. */
    private void addAndDelete() {
        SpList list = random.pick(List.copyOf(shapes.keySet()));
        Shape shape = requireNonNull(shapes.get(list));
        if (shape != Shape.NUMBER) {
            int id = list.add(filled(list, shape).text("Title", "Gone"));
            ofDeletedItems.add(String.valueOf(liveValues.get(list)));
            list.edit(1, filled(list, shape));
            undisturbedRun();
            list.delete(id);
        }
    }

    private void undisturbedRun() {
        scenario.note("RUN, replacing " + replaces + ", excluded " + excluded);
        for (int shard = 0; shard < shards; shard++) {
            run(shard);
        }
        rig.assertVerifies();
        if (excluded) {
            scenario.assertAbsent("the excluded", List.of("secret"));
            return;
        }
        ofDeletedItems.forEach(value ->
                assertThat(Leaks.find(rig, value)).as("where " + value + " is").isNotEmpty());
        if (replaces && Set.copyOf(shapes.values()).size() == 1) {
            shapes.forEach((list, shape) -> assertThat(rig.rows(shape.table.equals(TABLE) ? "v_" + TABLE : shape.table))
                    .extracting(row -> row.get(shape.column))
                    .contains(liveValues.get(list)));
            scenario.note("  the plain name is live");
        }
    }

    private void run(int shard) {
        Config plain = Config.of(rig.site()).withViews();
        Config config = combined
                ? plain.sites(SiteGroup.matching("https://" + rig.tenant().host() + "/sites/team*"), "team")
                : plain.prefix("team");
        config = excluded ? config.excluding(COLUMN) : config;
        config = withHistory ? config.withHistory() : config;
        scenario.run((replaces ? config.replacingOnRetype() : config).replication(), Scenario.shard(shard, shards));
    }
}

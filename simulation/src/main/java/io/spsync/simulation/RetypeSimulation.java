package io.spsync.simulation;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.TableRole;
import io.spsync.core.source.SiteGroup;
import io.spsync.engine.RunOptions;
import io.spsync.engine.Shard;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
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
import java.util.concurrent.atomic.AtomicInteger;

/** One seed's story of a column that keeps changing its type, under {@code on_retype: replace}, with runs that crash. */
public final class RetypeSimulation {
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

    private final long seed;
    private final Dice dice;
    private final boolean combined;
    private final boolean withHistory;
    private final int shards;
    private final Map<SpList, Shape> shapes = new LinkedHashMap<>();
    private final Map<SpList, Object> liveValues = new HashMap<>();
    private final List<String> ofDeletedItems = new ArrayList<>();
    private final List<String> history = new ArrayList<>();
    private boolean replaces;
    private boolean excluded;

    public RetypeSimulation(long seed) {
        this.seed = seed;
        dice = new Dice(seed);
        combined = dice.oneIn(2);
        withHistory = dice.oneIn(2);
        shards = combined ? dice.between(1, 2) : 1;
    }

    /** Returns its history, and fails with the seed, what is wrong and the history. */
    public List<String> play() {
        try (MemoryStore store = new MemoryStore();
                Rig rig = new Rig(store).oneThread()) {
            history.add("combined " + combined + ", history " + withHistory + ", shards " + shards);
            for (int i = combined ? 2 : 1; i > 0; i--) {
                SpList list = (combined ? rig.tenant().addSite("/sites/team" + i) : rig.site())
                        .addList("Cases")
                        .addColumn(COLUMN, ColumnSpec.text());
                list.add(Values.title("Case"));
                retype(list, Shape.TEXT);
            }
            calmRun(rig);
            for (int round = dice.between(2, 4); round > 0; round--) {
                Shape shape = dice.pick(List.of(Shape.values()));
                List.copyOf(shapes.keySet()).stream()
                        .filter(list -> !dice.oneIn(6))
                        .forEach(list -> retype(list, shape));
                // A change between two types that Graph does not declare is found by the daily check.
                rig.time().clock().advance(Duration.ofHours(25));
                replaces = !dice.oneIn(5);
                while (!dice.oneIn(3)) {
                    crashedRun(rig, store);
                }
                if (round > 1 || dice.oneIn(2)) {
                    calmRun(rig);
                    addAndDelete(rig);
                }
            }
            excluded = true;
            calmRun(rig);
            return history;
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError(
                    "Seed " + seed + ", retypes: " + failure + "\nIts history:\n" + String.join("\n", history),
                    failure);
        }
    }

    private void retype(SpList list, Shape shape) {
        ColumnSpec spec = switch (shape) {
            case TEXT -> ColumnSpec.text();
            case NUMBER -> ColumnSpec.number();
            case LINK -> ColumnSpec.hyperlink();
            case CHOICES -> ColumnSpec.multiChoice("any");
            case TERMS -> ColumnSpec.multiTerm();
        };
        boolean anew = dice.oneIn(4);
        history.add(list.site().path() + (anew ? " makes it again as " : " retypes it to ") + shape);
        (anew ? list.recreateColumn(COLUMN, spec) : list.retypeColumn(COLUMN, spec)).edit(1, filled(list, shape));
        shapes.put(list, shape);
    }

    private Values filled(SpList list, Shape shape) {
        int serial = dice.serial();
        String text = marker(serial);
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
    private void addAndDelete(Rig rig) {
        SpList list = dice.pick(List.copyOf(shapes.keySet()));
        Shape shape = requireNonNull(shapes.get(list));
        if (shape != Shape.NUMBER) {
            int id = list.add(filled(list, shape).text("Title", "Gone"));
            ofDeletedItems.add(String.valueOf(liveValues.get(list)));
            list.edit(1, filled(list, shape));
            calmRun(rig);
            list.delete(id);
        }
    }

    private void crashedRun(Rig rig, MemoryStore store) {
        AtomicInteger left = new AtomicInteger(dice.between(0, dice.among(15, 40, 80)));
        history.add("RUN to stop at step " + left);
        store.beforeEachMutation(mutation -> {
            if (TableRole.of(mutation.table()) != TableRole.CATALOG && left.getAndDecrement() <= 0) {
                throw new RunFaults.Crash();
            }
        });
        try {
            run(rig, dice.between(0, shards - 1));
        } catch (RunFaults.Crash crash) {
            history.add("  the run crashed");
        } finally {
            store.beforeEachMutation(mutation -> {});
        }
    }

    private void calmRun(Rig rig) {
        history.add("RUN, replacing " + replaces + ", excluded " + excluded);
        for (int shard = 0; shard < shards; shard++) {
            run(rig, shard);
        }
        rig.assertVerifies();
        if (excluded) {
            assertThat(Leaks.find(rig, "secret")).isEmpty();
            return;
        }
        ofDeletedItems.forEach(value ->
                assertThat(Leaks.find(rig, value)).as("where " + value + " is").isNotEmpty());
        if (replaces && Set.copyOf(shapes.values()).size() == 1) {
            shapes.forEach((list, shape) -> assertThat(rig.rows(shape.table.equals(TABLE) ? "v_" + TABLE : shape.table))
                    .extracting(row -> row.get(shape.column))
                    .contains(liveValues.get(list)));
            history.add("  the plain name is live");
        }
    }

    private void run(Rig rig, int shard) {
        rig.configure(plain -> {
            Config config = combined
                    ? plain.sites(SiteGroup.matching("https://" + rig.tenant().host() + "/sites/team*"), "team")
                    : plain.prefix("team");
            config = excluded ? config.excluding(COLUMN) : config;
            config = withHistory ? config.withHistory() : config;
            return (replaces ? config.replacingOnRetype() : config).withViews();
        });
        rig.run(new RunOptions(List.of(), false, false, new Shard(shard, shards)));
    }

    private static String marker(int serial) {
        return "secret" + serial + "x";
    }
}

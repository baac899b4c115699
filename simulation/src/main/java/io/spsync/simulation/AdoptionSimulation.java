package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.source.SiteGroup;
import io.spsync.engine.Migration;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Adoptions;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Moves;
import io.spsync.testkit.sync.Rig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One seed's story of lists that are made again, new names and migrations, each of which may be cut short at any write.
 * Every item has a title of its own, by which the model knows its rows whatever their ids.
 */
public final class AdoptionSimulation {
    private static final int FIRST_OFFSET = 1_000_000_000;
    private static final int SPAN = 100_000_000;

    private final long seed;
    private final Dice dice;
    private final List<String> history = new ArrayList<>();
    private final List<Site> sites = new ArrayList<>();
    private final List<Thing> things = new ArrayList<>();
    private final Map<SpList, Integer> offsets = new HashMap<>();

    /** By each list of risks, the list that it looks up, which may be gone. */
    private final Map<SpList, SpList> targets = new HashMap<>();

    private final Set<Thing> copied = new HashSet<>();
    private final boolean combined;
    private final boolean permissions;
    private MemoryStore store = new MemoryStore();
    private String name = "default";
    private int adoptions;
    private int stepsLeft = -1;

    private record Thing(
            SpList list, int id, String title, @Nullable Thing area) {
        boolean isLive() {
            return list.site().holds(list) && list.find(id).isPresent();
        }
    }

    public AdoptionSimulation(long seed) {
        this.seed = seed;
        dice = new Dice(seed);
        combined = dice.oneIn(2);
        permissions = dice.oneIn(2);
    }

    /** Returns its history, and fails with the seed, what is wrong and the history. */
    public List<String> play() {
        try (Rig rig = new Rig(store).oneThread()) {
            store.beforeEachMutation(this::step);
            history.add("combined " + combined + ", permissions " + permissions);
            for (int i = dice.between(1, 2); i > 0; i--) {
                Site site = rig.tenant().addSite("/sites/team" + i);
                sites.add(site);
                addAreas(site);
                addRisks(site);
            }
            configure(rig);
            run(rig);
            for (int round = dice.between(2, 4); round > 0; round--) {
                switch (dice.between(0, 4)) {
                    case 0 -> rename(rig);
                    case 1 -> migrate(rig);
                    default -> remake(rig);
                }
                IntStream.range(0, dice.between(0, 4)).forEach(unused -> edit());
                run(rig);
            }
            return history;
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError(
                    "Seed " + seed + ", adoptions: " + failure + "\nIts history:\n" + String.join("\n", history),
                    failure);
        }
    }

    private void addAreas(Site site) {
        SpList areas = withColumns(site.addList("Areas"));
        IntStream.range(0, 2).forEach(unused -> add(areas));
    }

    private void addRisks(Site site) {
        SpList areas = site.list("Areas");
        SpList risks = withColumns(site.addList("Risks"))
                .addColumn("Area", ColumnSpec.lookup(areas))
                .addColumn("Near", ColumnSpec.multiLookup(areas));
        targets.put(risks, areas);
        IntStream.range(0, 2).forEach(unused -> add(risks));
    }

    private static SpList withColumns(SpList list) {
        return list.addColumn("Cost", ColumnSpec.number()).addColumn("Tags", ColumnSpec.multiChoice());
    }

    private void add(SpList list) {
        String title = "Thing" + dice.serial();
        Thing area = dice.any(things.stream().filter(each -> each.list().equals(targets.get(list)) && each.isLive()))
                .orElse(null);
        Values values = Values.title(title).choices("Tags", title);
        int id = list.add(
                area == null ? values : values.lookup("Area", area.id()).lookup("Near", area.id()));
        things.add(new Thing(list, id, title, area));
        history.add(list + " gets " + title + (area == null ? "" : " in " + area.title()));
    }

    /** A list's first item stays, so that the guard against mass deletes has no part in the story. */
    private void edit() {
        Thing some = dice.any(things.stream().filter(Thing::isLive)).orElseThrow();
        if (dice.oneIn(3)) {
            add(some.list());
        } else if (some.id() > 1 && copied.contains(some) && dice.oneIn(2)) {
            some.list().delete(some.id());
            history.add(some.title() + " is deleted");
        } else {
            some.list().edit(some.id(), Values.of().number("Cost", dice.serial()));
            history.add(some.title() + " is edited");
        }
    }

    private void remake(Rig rig) {
        Site site = dice.pick(sites);
        for (String listName : dice.pick(List.of(List.of("Areas"), List.of("Risks"), List.of("Areas", "Risks")))) {
            SpList old = site.list(listName);
            long earlier = offsets.keySet().stream()
                    .filter(list -> list.site().equals(site) && list.name().equals(listName))
                    .count();
            offsets.put(old, FIRST_OFFSET + SPAN * (int) earlier);
            site.deleteList(old);
            history.add(old + " is made again");
            adoptions++;
            if (listName.equals("Areas")) {
                addAreas(site);
            } else {
                addRisks(site);
            }
        }
        if (dice.oneIn(2)) {
            history.add("RUN before the adoption");
            assertThat(rig.attempt(RunOptions.DEFAULT).lists()).anyMatch(list -> list.failure() != null);
        }
        untilDone("ADOPT", () -> Adoptions.lists(rig));
    }

    private void rename(Rig rig) {
        String former = name;
        name = "name" + dice.serial();
        configure(rig);
        adoptions++;
        untilDone("ADOPT --from " + former, () -> Adoptions.name(rig, former));
    }

    private void migrate(Rig rig) {
        MemoryStore source = store;
        store = new MemoryStore();
        store.beforeEachMutation(this::step);
        rig.writeTo(store);
        untilDone("MIGRATE", () -> {
            // Only its event is left to write once the marker has gone, and the next run does that.
            if (!isMigrated(rig)) {
                Moves.migrate(rig, source, store, Migration.of(rig.replication()));
            }
        });
    }

    private boolean isMigrated(Rig rig) {
        try (Destination destination = store.openReadOnly()) {
            return new StoredCopy(name, destination, rig.time()).exists();
        } catch (SyncException unfinished) {
            return false;
        }
    }

    private void untilDone(String command, Runnable work) {
        for (int crashes = dice.between(0, 2); ; crashes--) {
            stepsLeft = crashes > 0 ? dice.between(0, dice.among(10, 40, 80)) : -1;
            history.add(command + ", to stop at step " + stepsLeft);
            try {
                work.run();
                return;
            } catch (RunFaults.Crash crash) {
                history.add("  " + command + " crashed");
            } finally {
                stepsLeft = -1;
            }
        }
    }

    /** Once it has crashed, every later write does too, as a process that is gone makes none. */
    private void step(MemoryStore.Mutation mutation) {
        if (stepsLeft == 0) {
            throw new RunFaults.Crash();
        }
        stepsLeft -= stepsLeft > 0 && !mutation.table().equals("sp_columns") ? 1 : 0;
    }

    private void configure(Rig rig) {
        Config config = new Config(Replication.of(sites.stream().map(Site::url).toArray(String[]::new)));
        config = combined
                ? config.sites(SiteGroup.matching("https://contoso.sharepoint.com/sites/team*"), "team")
                : config;
        config = permissions ? config.withPermissions() : config;
        rig.use(config.withHistory().named(name).replication());
    }

    private void run(Rig rig) {
        rig.time().clock().advance(Duration.ofDays(dice.among(0, 0, 2)));
        history.add("RUN");
        rig.run();
        things.stream().filter(Thing::isLive).forEach(copied::add);
        copied.forEach(this::check);
        assertThat(things.stream()
                        .map(this::table)
                        .distinct()
                        .mapToInt(table -> store.rows(table).size())
                        .sum())
                .as("the rows")
                .isEqualTo(copied.size());
        assertThat(store.rows("sp_sync_events"))
                .filteredOn(event -> "adopt".equals(event.get("kind")))
                .as("the events of adoptions")
                .hasSize(adoptions);
        rig.assertVerifies();
    }

    private void check(Thing thing) {
        String title = thing.title();
        StoredRow row = row(thing);
        assertThat(row.id("sp_item_id")).as("the id of " + title).isEqualTo(storedId(thing));
        assertThat(row.get("sp_deleted_at") == null).as(title + " is live").isEqualTo(thing.isLive());
        assertThat(children(thing, "tags"))
                .as("the tags of " + title)
                .map(tag -> tag.get("value"))
                .containsExactly(title);
        assertThat(children(thing, "history"))
                .as("the history of " + title)
                .isNotEmpty()
                .allMatch(version -> title.equals(version.get("title")))
                .filteredOn(version -> version.get("sp_valid_to") == null)
                .hasSize(thing.isLive() ? 1 : 0);
        if (permissions) {
            assertThat(!children(thing, "permissions").isEmpty())
                    .as(title + " has readers")
                    .isEqualTo(thing.isLive());
        }
        Thing area = thing.area();
        if (area != null) {
            long target = storedId(area);
            assertThat(row.get("area_id")).as("the area of " + title).isEqualTo(target);
            assertThat(children(thing, "history"))
                    .as("the former areas of " + title)
                    .map(version -> version.get("area_id"))
                    .containsOnly(target);
            assertThat(children(thing, "near"))
                    .as("what is near " + title)
                    .map(near -> near.get("lookup_id"))
                    .containsExactly(target);
            if (combined) {
                assertThat(row.get("area_row_id"))
                        .as("the area's row of " + title)
                        .isEqualTo(row(area).get("sp_row_id"));
            }
        }
    }

    private long storedId(Thing thing) {
        return (long) thing.id() + offsets.getOrDefault(thing.list(), 0);
    }

    private StoredRow row(Thing thing) {
        List<StoredRow> rows = store.rows(table(thing)).stream()
                .filter(row -> thing.title().equals(row.get("title")))
                .toList();
        assertThat(rows).as("the rows of " + thing.title()).hasSize(1);
        return rows.get(0);
    }

    private List<StoredRow> children(Thing thing, String suffix) {
        String key = combined ? "sp_row_id" : "sp_item_id";
        long id = row(thing).id(key);
        return store.rows(table(thing) + "__" + suffix).stream()
                .filter(row -> row.id(key) == id)
                .toList();
    }

    private String table(Thing thing) {
        String prefix = combined ? "team" : thing.list().site().path().replace("/sites/", "");
        return prefix + "_" + thing.list().name().toLowerCase(Locale.ROOT);
    }
}

package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.SyncException;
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
import io.spsync.testkit.store.StoreFixture;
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
 * A scenario of lists that are made again, new names and migrations, each of which may be cut short at any write.
 * Every item has a title of its own, by which the model knows its rows whatever their ids.
 */
final class AdoptionSimulation {
    private static final int FIRST_OFFSET = 1_000_000_000;
    private static final int SPAN = 100_000_000;

    private final Scenario scenario;
    private final Rig rig;
    private final SeededRandom random;
    private final List<Site> sites = new ArrayList<>();
    private final List<TrackedItem> items = new ArrayList<>();
    private final Map<SpList, Integer> offsets = new HashMap<>();

    /** By each list of risks, the list that it looks up, which may be gone. */
    private final Map<SpList, SpList> targets = new HashMap<>();

    private final Set<TrackedItem> copied = new HashSet<>();
    private final boolean combined;
    private final boolean permissions;
    private String name = "default";
    private int adoptions;

    private record TrackedItem(
            SpList list, int id, String title, @Nullable TrackedItem area) {
        boolean isLive() {
            return list.site().holds(list) && list.find(id).isPresent();
        }
    }

    AdoptionSimulation(Scenario scenario) {
        this.scenario = scenario;
        rig = scenario.rig;
        random = scenario.random;
        combined = random.oneIn(2);
        permissions = random.oneIn(2);
    }

    void play() {
        scenario.skipCatalogSteps();
        scenario.note("combined " + combined + ", permissions " + permissions);
        for (int i = random.between(1, 2); i > 0; i--) {
            Site site = rig.tenant().addSite("/sites/team" + i);
            sites.add(site);
            addAreas(site);
            addRisks(site);
        }
        configure();
        run();
        for (int round = random.between(2, 4); round > 0; round--) {
            switch (random.between(0, 4)) {
                case 0 -> rename();
                case 1 -> migrate();
                default -> remake();
            }
            IntStream.range(0, random.between(0, 4)).forEach(unused -> edit());
            run();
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
        String title = "Thing" + random.serial();
        TrackedItem area = random.any(
                        items.stream().filter(each -> each.list().equals(targets.get(list)) && each.isLive()))
                .orElse(null);
        Values values = Values.title(title).choices("Tags", title);
        int id = list.add(
                area == null ? values : values.lookup("Area", area.id()).lookup("Near", area.id()));
        items.add(new TrackedItem(list, id, title, area));
        scenario.note(list + " gets " + title + (area == null ? "" : " in " + area.title()));
    }

    /** A list's first item stays, so that the guard against mass deletes has no part in the scenario. */
    private void edit() {
        TrackedItem some =
                random.any(items.stream().filter(TrackedItem::isLive)).orElseThrow();
        if (random.oneIn(3)) {
            add(some.list());
        } else if (some.id() > 1 && copied.contains(some) && random.oneIn(2)) {
            some.list().delete(some.id());
            scenario.note(some.title() + " is deleted");
        } else {
            some.list().edit(some.id(), Values.of().number("Cost", random.serial()));
            scenario.note(some.title() + " is edited");
        }
    }

    private void remake() {
        Site site = random.pick(sites);
        for (String listName : random.pick(List.of(List.of("Areas"), List.of("Risks"), List.of("Areas", "Risks")))) {
            SpList old = site.list(listName);
            long earlier = offsets.keySet().stream()
                    .filter(list -> list.site().equals(site) && list.name().equals(listName))
                    .count();
            offsets.put(old, FIRST_OFFSET + SPAN * (int) earlier);
            site.deleteList(old);
            scenario.note(old + " is made again");
            adoptions++;
            if (listName.equals("Areas")) {
                addAreas(site);
            } else {
                addRisks(site);
            }
        }
        if (random.oneIn(2)) {
            scenario.note("RUN before the adoption");
            assertThat(rig.attempt(RunOptions.DEFAULT).lists()).anyMatch(list -> list.failure() != null);
        }
        untilDone("ADOPT", () -> Adoptions.lists(rig));
    }

    private void rename() {
        String former = name;
        name = "name" + random.serial();
        configure();
        adoptions++;
        untilDone("ADOPT --from " + former, () -> Adoptions.name(rig, former));
    }

    private void migrate() {
        StoreFixture source = rig.store();
        rig.writeTo(new MemoryStore());
        scenario.skipCatalogSteps();
        untilDone("MIGRATE", () -> {
            // Only its event is left to write once the marker has gone, and the next run does that.
            if (!isMigrated()) {
                Moves.migrate(rig, source, rig.store(), Migration.of(rig.replication()));
            }
        });
    }

    private boolean isMigrated() {
        try {
            return rig.read(StoredCopy::exists);
        } catch (SyncException unfinished) {
            return false;
        }
    }

    private void untilDone(String command, Runnable work) {
        int crashes = random.between(0, 2);
        while (scenario.crashesAt(crashes > 0 ? random.between(0, random.among(10, 40, 80)) : -1, command, work)) {
            crashes--;
        }
    }

    private void configure() {
        Config config = new Config(Replication.of(sites.stream().map(Site::url).toArray(String[]::new)));
        config = combined
                ? config.sites(SiteGroup.matching("https://contoso.sharepoint.com/sites/team*"), "team")
                : config;
        config = permissions ? config.withPermissions() : config;
        rig.use(config.withHistory().named(name).replication());
    }

    private void run() {
        rig.time().clock().advance(Duration.ofDays(random.among(0, 0, 2)));
        scenario.note("RUN");
        rig.run();
        items.stream().filter(TrackedItem::isLive).forEach(copied::add);
        copied.forEach(this::check);
        assertThat(items.stream()
                        .map(this::table)
                        .distinct()
                        .mapToInt(table -> rig.rows(table).size())
                        .sum())
                .as("the rows")
                .isEqualTo(copied.size());
        assertThat(rig.rows("sp_sync_events"))
                .filteredOn(event -> "adopt".equals(event.get("kind")))
                .as("the events of adoptions")
                .hasSize(adoptions);
        rig.assertVerifies();
    }

    private void check(TrackedItem item) {
        String title = item.title();
        StoredRow row = row(item);
        assertThat(row.id("sp_item_id")).as("the id of " + title).isEqualTo(storedId(item));
        assertThat(row.get("sp_deleted_at") == null).as(title + " is live").isEqualTo(item.isLive());
        assertThat(children(item, "tags"))
                .as("the tags of " + title)
                .map(tag -> tag.get("value"))
                .containsExactly(title);
        assertThat(children(item, "history"))
                .as("the history of " + title)
                .isNotEmpty()
                .allMatch(version -> title.equals(version.get("title")))
                .filteredOn(version -> version.get("sp_valid_to") == null)
                .hasSize(item.isLive() ? 1 : 0);
        if (permissions) {
            assertThat(!children(item, "permissions").isEmpty())
                    .as(title + " has readers")
                    .isEqualTo(item.isLive());
        }
        TrackedItem area = item.area();
        if (area != null) {
            long target = storedId(area);
            assertThat(row.get("area_id")).as("the area of " + title).isEqualTo(target);
            assertThat(children(item, "history"))
                    .as("the former areas of " + title)
                    .map(version -> version.get("area_id"))
                    .containsOnly(target);
            assertThat(children(item, "near"))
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

    private long storedId(TrackedItem item) {
        return (long) item.id() + offsets.getOrDefault(item.list(), 0);
    }

    private StoredRow row(TrackedItem item) {
        List<StoredRow> rows = rig.rows(table(item)).stream()
                .filter(row -> item.title().equals(row.get("title")))
                .toList();
        assertThat(rows).as("the rows of " + item.title()).hasSize(1);
        return rows.get(0);
    }

    private List<StoredRow> children(TrackedItem item, String suffix) {
        String key = combined ? "sp_row_id" : "sp_item_id";
        long id = row(item).id(key);
        return rig.rows(table(item) + "__" + suffix).stream()
                .filter(row -> row.id(key) == id)
                .toList();
    }

    private String table(TrackedItem item) {
        String prefix = combined ? "team" : item.list().site().path().replace("/sites/", "");
        return prefix + "_" + item.list().name().toLowerCase(Locale.ROOT);
    }
}

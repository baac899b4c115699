package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.source.SiteGroup;
import io.spsync.engine.ListStatus;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.Shard;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Rig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A scenario of many sites in one table. Sites come, move, drift and go between runs that may be cut short. */
final class SitesSimulation {
    private final Scenario scenario;
    private final Rig rig;
    private final StoreFixture store;
    private final SeededRandom random;
    private final List<ProjectSite> sites = new ArrayList<>();
    private final Replication replication;
    private final int shards;

    SitesSimulation(Scenario scenario) {
        this.scenario = scenario;
        rig = scenario.rig;
        random = scenario.random;
        store = rig.store();
        shards = random.among(1, 1, 2, 3);
        IntStream.range(0, random.between(2, 4)).forEach(unused -> addSite());
        Config config = Config.of(sites.get(0).site)
                .excluding("Pay")
                .withViews()
                .sites(SiteGroup.matching("https://contoso.sharepoint.com/sites/proj-*"), "proj");
        replication = (random.oneIn(3) ? config.withHistory() : config).replication();
    }

    void play() {
        for (int round = random.between(2, 4); round > 0; round--) {
            if (random.oneIn(2)) {
                undisturbedRun();
            } else {
                disturbedRun();
            }
            for (int i = random.between(1, 6); i > 0; i--) {
                edit();
            }
        }
        undisturbedRun();
        rig.assertVerifies();
    }

    private void addSite() {
        ProjectSite site = new ProjectSite(rig.tenant(), random, "s" + sites.size());
        sites.add(site);
        scenario.note(site.name + " comes, with " + site.columns);
    }

    private void edit() {
        ProjectSite site = random.pick(readable());
        // The first site stays, since the config's word for the secret column would otherwise be a typo.
        boolean mayGo = !site.name.equals("s0");
        int event = random.between(0, 15);
        if (event == 0) {
            addSite();
        } else if (event == 1) {
            site.site.moveTo("/sites/proj-moved-" + random.serial());
            scenario.note(site.name + " moves");
        } else if (event == 2 && mayGo) {
            site.readable = false;
            if (random.oneIn(2)) {
                rig.tenant().deleteSite(site.site);
                scenario.note(site.name + " is deleted");
            } else {
                site.site.archive();
                scenario.note(site.name + " is archived");
            }
        } else if (event == 3 && isCopiedAtItsAddress(site)) {
            reset(site);
        } else if (event == 5 && mayGo && isCopiedAtItsAddress(site)) {
            retire(site);
        } else if (event == 4 && store.tables().contains(CombinedModel.TABLE) && store instanceof MemoryStore) {
            random.any(store.columns(CombinedModel.TABLE).stream()
                            .filter(name -> name.matches("(cost|score|note|area).*")))
                    .ifPresent(column -> {
                        scenario.note("someone drops " + column);
                        store.dropColumn(CombinedModel.TABLE, column);
                    });
        } else {
            scenario.note(site.name + ": " + site.edit());
        }
    }

    private void reset(ProjectSite site) {
        CombinedModel before = new CombinedModel(store);
        scenario.note("RESET " + site.name);
        rig.reset(CombinedModel.TABLE, site.site.url());
        CombinedModel after = new CombinedModel(store);
        sites.forEach(each ->
                assertThat(after.liveness(each)).isEqualTo(each.equals(site) ? Map.of() : before.liveness(each)));
    }

    private void retire(ProjectSite site) {
        CombinedModel before = new CombinedModel(store);
        scenario.note("RETIRE " + site.name);
        rig.change(store::open, copy -> copy.retire(site.site.url(), Replication.Deletes.SOFT));
        site.readable = false;
        site.items.clear();
        CombinedModel after = new CombinedModel(store);
        assertThat(after.liveness(site)).hasSameSizeAs(before.liveness(site)).doesNotContainValue(true);
        readable().forEach(each -> assertThat(after.liveness(each)).isEqualTo(before.liveness(each)));
    }

    /** A site that has moved since the last run is still known by its old address. */
    private boolean isCopiedAtItsAddress(ProjectSite site) {
        return rig.status().stream()
                .map(ListStatus::list)
                .anyMatch(list -> CombinedModel.TABLE.equals(list.table())
                        && list.siteUrl().equals(site.site.url()));
    }

    private void undisturbedRun() {
        int first = random.between(0, shards - 1);
        for (int i = 0; i < shards; i++) {
            run(Scenario.shard((first + i) % shards, shards), -1);
        }
        new CombinedModel(store).check(readable());
    }

    private void disturbedRun() {
        RunOptions options = random.oneIn(4)
                ? RunOptions.DEFAULT.onSite(random.pick(readable()).site.url())
                : new RunOptions(List.of(), random.oneIn(8), false, new Shard(random.between(0, shards - 1), shards));
        run(options, random.between(0, random.among(20, 100, 400)));
    }

    /** However it ends, no secret is stored, no row is lost and no live item is marked deleted. */
    private void run(RunOptions options, int crashStep) {
        rig.time().clock().advance(Duration.ofHours(random.oneIn(6) ? 25 : 0));
        CombinedModel before = new CombinedModel(store);
        scenario.crashesAt(crashStep, "RUN " + options, () -> scenario.run(replication, options));
        scenario.assertAbsent("the excluded", List.of(ProjectSite.SECRET));
        CombinedModel after = new CombinedModel(store);
        for (ProjectSite site : sites) {
            Map<Integer, Boolean> rows = after.liveness(site);
            assertThat(rows.keySet())
                    .as("the rows of " + site.name)
                    .containsAll(before.liveness(site).keySet());
            site.items
                    .keySet()
                    .forEach(id -> assertThat(rows.get(id))
                            .as("item %d of %s lives", id, site.name)
                            .isNotEqualTo(false));
            if (!site.readable) {
                assertThat(rows).as("the rows of " + site.name).isEqualTo(before.liveness(site));
            }
        }
    }

    private List<ProjectSite> readable() {
        return sites.stream().filter(site -> site.readable).toList();
    }
}

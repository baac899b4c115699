package io.spsync.simulation;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.source.SiteGroup;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.sandbox.Principal;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Rig;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A scenario of masks and holds that come, change and go between runs that may crash, in one site or in many. */
final class MaskSimulation {
    private final Scenario scenario;
    private final Rig rig;
    private final SeededRandom random;
    private final List<StaffSite> sites = new ArrayList<>();
    private final MaskModel model;
    private final HoldModel holds;
    private final Config config;
    private final int shards;
    private boolean loaded;

    MaskSimulation(Scenario scenario) {
        this.scenario = scenario;
        rig = scenario.rig;
        random = scenario.random;
        model = new MaskModel(rig.store(), sites);
        holds = new HoldModel(rig.store(), sites);
        List<Principal> doctors = Stream.of("ana", "bo")
                .map(name -> rig.tenant().addPerson(StaffSite.CLEAR + "Doctor-" + name, name + "@contoso.com"))
                .toList();
        int count = random.among(1, 2);
        IntStream.range(0, count)
                .forEach(i -> sites.add(new StaffSite(
                        rig.tenant().addSite("/sites/hr" + i, "s" + i, ZoneOffset.UTC), random, doctors)));
        shards = random.between(1, count);
        Config plain = Config.of(sites.get(0).site).withViews();
        Config placed = count == 1
                ? plain.prefix("hr")
                : plain.sites(SiteGroup.matching("https://contoso.sharepoint.com/sites/hr*"), "hr");
        config = random.oneIn(3) ? placed : placed.withHistory();
        scenario.note(count + " sites in " + shards + " shards");
        scenario.skipCatalogSteps();
    }

    void play() {
        for (int round = random.between(3, 6); round > 0; round--) {
            for (int i = random.between(0, scenario.history.size() == 1 ? 1 : 3); i > 0; i--) {
                editMasks();
            }
            if (loaded && random.oneIn(2)) {
                scenario.note(holds.advance());
            }
            if (random.oneIn(2)) {
                undisturbedRun();
            } else {
                run(
                        Scenario.shard(random.between(0, shards - 1), shards),
                        random.between(0, random.among(20, 60, 150)));
            }
            for (int i = random.between(0, 3); i > 0; i--) {
                StaffSite site = random.pick(sites);
                scenario.note(site.site.title() + ": " + site.edit());
            }
        }
        undisturbedRun();
        rig.assertVerifies();
    }

    /**
     * Plays another scenario, in which a copy with deleted rows gets every mask at once, in a run that crashes at this step
     * if it has so many.
     */
    void playCrashingAt(int step) {
        undisturbedRun();
        sites.forEach(site -> site.delete(1));
        undisturbedRun();
        MaskModel.SUITED.forEach((column, masks) -> model.set(column, masks.get(0)));
        run(RunOptions.DEFAULT, step);
        undisturbedRun();
        rig.assertVerifies();
    }

    private void editMasks() {
        String column = random.pick(List.copyOf(MaskModel.SUITED.keySet()));
        Mask before = model.masks.get(column);
        Mask mask =
                before != null && random.oneIn(2) ? null : random.pick(requireNonNull(MaskModel.SUITED.get(column)));
        model.set(column, mask);
        scenario.note(column + " goes from " + before + " to " + mask);
    }

    private void undisturbedRun() {
        IntStream.range(0, shards).forEach(shard -> run(Scenario.shard(shard, shards), -1));
        loaded = true;
        model.check();
        holds.check();
        scenario.assertAbsent("still clear:", model.secrets());
    }

    /** @param crashStep negative for a run that does not crash */
    private void run(RunOptions options, int crashStep) {
        Set<String> clearBefore = model.clearCells();
        scenario.crashesAt(
                crashStep,
                "RUN " + options.shard() + " with " + model.masks,
                () -> scenario.run(replication(), options));
        model.checkMaskedAtMostOnce();
        if (loaded) {
            scenario.assertAbsent("still clear:", holds.secrets());
        }
        assertThat(model.clearCells()).as("written in clear").isSubsetOf(clearBefore);
    }

    private Replication replication() {
        Config masked = holds.apply(config);
        for (Map.Entry<String, Mask> mask : model.masks.entrySet()) {
            masked = masked.masking(mask.getValue(), mask.getKey());
        }
        return masked.replication();
    }
}

package io.spsync.simulation;

import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.TestSqlite;
import io.spsync.testkit.sync.Rig;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.util.Throwables;

/** The kinds of scenario, and the seeds that play each. A failure is repeated by its seed alone. */
enum ScenarioKind {
    EDITS(1, scenario -> new Simulation(scenario).play()),
    MASKS(5, scenario -> new MaskSimulation(scenario).play()),
    PRIVACY(5, scenario -> new PrivacySimulation(scenario).play()),
    MANY_SITES(10, scenario -> new SitesSimulation(scenario).play()),
    ADOPTIONS(15, scenario -> new AdoptionSimulation(scenario).play()),
    RETYPES(20, scenario -> new RetypeSimulation(scenario).play());

    private static final int SEEDS_IN_EVERY_BUILD = 300;
    private static final int SQLITE_EVERY = 25;

    private final int every;

    @SuppressWarnings("ImmutableEnumChecker") // It holds no state.
    private final Consumer<Scenario> script;

    ScenarioKind(int every, Consumer<Scenario> script) {
        this.every = every;
        this.script = script;
    }

    boolean isPlayedBy(long seed) {
        return seed % every == 0;
    }

    LongStream seedsInEveryBuild() {
        return LongStream.rangeClosed(1, SEEDS_IN_EVERY_BUILD).filter(this::isPlayedBy);
    }

    /** Adoptions are always in memory, since each migration needs one more store. */
    boolean usesSqlite(long seed) {
        return seed % SQLITE_EVERY == 0 && this != ADOPTIONS;
    }

    /** Returns the history, and fails with the seed, what is wrong and the history. */
    String play(long seed) {
        return play(seed, Bug.NONE);
    }

    String play(long seed, Bug planted) {
        return play(seed, planted, script);
    }

    String play(long seed, Bug planted, Consumer<Scenario> steps) {
        Path files = usesSqlite(seed) ? newFolder() : null;
        try (StoreFixture store = files == null ? new MemoryStore() : TestSqlite.at(files.resolve("copy.db"));
                Rig rig = new Rig(store).oneThread()) {
            Scenario scenario = new Scenario(seed, rig, planted, files);
            try {
                steps.accept(scenario);
                return String.join("\n", scenario.history);
            } catch (AssertionError | RuntimeException failure) {
                // Anything but a finding of the model is a crash, which needs its place.
                String problem =
                        failure instanceof AssertionError ? failure.getMessage() : Throwables.getStackTrace(failure);
                throw new AssertionError(
                        "Seed " + seed + ", " + this + ": " + problem + "\nIts history:\n"
                                + String.join("\n", scenario.history),
                        failure);
            }
        } finally {
            if (files != null) {
                Stream.of(files.toFile().listFiles()).forEach(File::delete);
                files.toFile().delete();
            }
        }
    }

    private static Path newFolder() {
        try {
            return Files.createTempDirectory("spsync-simulation");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

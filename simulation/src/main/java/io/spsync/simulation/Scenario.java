package io.spsync.simulation;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateRecord;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.Shard;
import io.spsync.testkit.sync.CrashInjector;
import io.spsync.testkit.sync.Proxies;
import io.spsync.testkit.sync.Rig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What every kind of scenario works with: one seed's random choices, a tenant, a store, and a history of events. */
final class Scenario {
    final long seed;
    final SeededRandom random;
    final Rig rig;
    final Bug bug;
    final CrashInjector crashes = new CrashInjector();

    /** The sandbox's threads add to it too. */
    final List<String> history = Collections.synchronizedList(new ArrayList<>());

    private final @Nullable Path files;

    /** @param files the folder of the store's files, if it has any */
    Scenario(long seed, Rig rig, Bug bug, @Nullable Path files) {
        this.seed = seed;
        this.random = new SeededRandom(seed);
        this.rig = rig;
        this.bug = bug;
        this.files = files;
        crashes.watch(rig.store(), table -> true);
    }

    /** The catalog's many rows of columns would be most of all steps, and its own tests stop at each. */
    void skipCatalogSteps() {
        crashes.watch(rig.store(), table -> !table.equals("sp_columns"));
    }

    void note(String event) {
        history.add(event);
    }

    /**
     * Returns whether the command crashed.
     *
     * @param step how many steps pass first; negative for all
     */
    boolean crashesAt(int step, String name, Runnable command) {
        note(step < 0 ? name : name + ", to CRASH at step " + step);
        boolean crashed = crashes.crashesAt(step, command);
        if (crashed) {
            note("  " + name.split(" ")[0] + " crashed");
        }
        return crashed;
    }

    /** A connection whose writes are steps, and that has the planted bug. */
    Destination open() {
        Destination destination = rig.store().open();
        return crashes.wrap(Proxies.of(Destination.class, destination, (method, arguments, forward) -> {
            if (!method.equals("commit")) {
                return forward.call();
            }
            bug.commit((Batch) arguments[0], destination::commit);
            return null;
        }));
    }

    /** A run in which no list may fail. */
    RunReport run(Replication config, RunOptions options) {
        return rig.use(bug.misread(config)).run(this::open, options);
    }

    /** The options of a plain run of one shard. */
    static RunOptions shard(int index, int count) {
        return new RunOptions(List.of(), false, false, new Shard(index, count));
    }

    /** Fails if a table, a state record or the bytes of a file hold one of the texts. */
    void assertAbsent(String what, Collection<String> texts) {
        if (!texts.isEmpty()) {
            contents()
                    .forEach((place, content) -> texts.stream()
                            .filter(content::contains)
                            .findFirst()
                            .ifPresent(text -> {
                                throw new AssertionError(what + " " + text + " is in " + place);
                            }));
        }
    }

    private Map<String, String> contents() {
        Map<String, String> contents = new TreeMap<>();
        Copy copy = new Copy(rig.store());
        copy.everyTable().forEach(table -> contents.put(table, copy.rows(table).toString()));
        try (Destination destination = rig.store().openReadOnly()) {
            contents.put(StateRecord.TABLE, destination.state("").toString());
        }
        try (Stream<Path> all = files == null ? Stream.empty() : Files.list(files)) {
            for (Path file : all.toList()) {
                contents.put("the bytes of " + file.getFileName(), Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return contents;
    }
}

package io.spsync.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The product as a user starts it: through the launcher, with a config.
 *
 * @param peakKilobytes of its last command
 */
record Product(Path config, Store store, AtomicLong peakKilobytes) {
    private static final String HEAP = "-Xmx256m";
    private static final int POLL_MILLIS = 200;
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+)");

    /** @param lists all when none */
    static Product of(String graphUrl, Site site, Store store, String... lists) throws IOException {
        return of(
                graphUrl,
                "{url: '" + site.url() + "'" + (lists.length == 0 ? "" : ", lists: " + List.of(lists)) + "}",
                "",
                store);
    }

    /** @param settings further lines of the config */
    static Product of(String graphUrl, String sitesEntry, String settings, Store store) throws IOException {
        return new Product(
                Files.writeString(Files.createTempFile(Bench.SCRATCH, "bench", ".yaml"), """
                        auth: {method: token, token: %s}
                        graph_url: %s
                        sites: [%s]
                        %s
                        destination: %s
                        """.formatted(
                                SandboxServer.TOKEN, graphUrl, sitesEntry, settings, store.config())),
                store,
                new AtomicLong());
    }

    /** Its report. Anything but exit status 0 stops the benchmark. */
    JsonNode spsync(String command, String... options) throws IOException, InterruptedException {
        Process process = start(
                "only",
                Stream.concat(Stream.of(command, config.toString(), "--json"), Stream.of(options))
                        .toArray(String[]::new));
        followPeak(process);
        return finish("only", process);
    }

    void export(String list, Path file) throws IOException, InterruptedException {
        Process process = start("export", "export", config.toString(), "--list", list, "--output", file.toString());
        followPeak(process);
        requireSuccess("export", process);
    }

    private void followPeak(Process process) throws InterruptedException {
        peakKilobytes.set(0);
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            notePeak(process);
        }
    }

    /** The caller stops it. */
    Process watch(Duration interval) throws IOException {
        return start("watch", "watch", config.toString(), "--every", interval.toSeconds() + "s");
    }

    /** Runs every shard at once, each in a process of its own. */
    void runShards(int count) throws IOException, InterruptedException {
        List<Process> shards = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            shards.add(start("shard" + i, "run", config.toString(), "--json", "--shard", i + "/" + count));
        }
        for (int i = 0; i < count; i++) {
            finish("shard" + i, shards.get(i));
        }
    }

    private static Process start(String name, String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of("./spsync"), Stream.of(arguments))
                        .toList())
                .redirectError(Bench.SCRATCH.resolve(name + ".errors").toFile())
                .redirectOutput(Bench.SCRATCH.resolve(name + ".json").toFile());
        builder.environment().merge("JAVA_OPTS", HEAP, (own, heap) -> heap + " " + own);
        return builder.start();
    }

    private static JsonNode finish(String name, Process process) throws IOException, InterruptedException {
        requireSuccess(name, process);
        return Bench.JSON.readTree(Bench.SCRATCH.resolve(name + ".json").toFile());
    }

    private static void requireSuccess(String name, Process process) throws IOException, InterruptedException {
        if (process.waitFor() != 0) {
            throw new IllegalStateException(
                    "spsync failed: " + Files.readString(Bench.SCRATCH.resolve(name + ".errors")));
        }
    }

    /** Runs the command, and checks that it did the work that it is timed for. */
    BenchStep step(String command, String count, long expected) {
        return () -> {
            long counted = spsync(command).findValues(count).stream()
                    .mapToLong(JsonNode::asLong)
                    .sum();
            if (counted != expected) {
                throw new IllegalStateException(
                        "spsync " + command + " " + count + " " + counted + ", not " + expected);
            }
        };
    }

    Trial firstLoad(int items) {
        return new Trial(store::empty, step("run", "added", items));
    }

    /** Resident memory, which counts what native libraries take beside the heap. */
    private void notePeak(Process process) {
        try {
            PEAK.matcher(Files.readString(Path.of("/proc", Long.toString(process.pid()), "status")))
                    .results()
                    .forEach(peak -> peakKilobytes.set(Long.parseLong(peak.group(1))));
        } catch (IOException ended) {
            // The last reading stands.
        }
    }
}

package io.spsync.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Runs the parts that are named, or all, from the checkout's root, and prints a Markdown table. */
public final class Bench {
    static final int ITEMS = Integer.getInteger("items", 200_000);
    static final int RUNS = 3;
    static final Path SCRATCH = Path.of("bench", "target", "scratch").toAbsolutePath();
    static final ObjectMapper JSON = new ObjectMapper();

    private Bench() {}

    public static void main(String[] arguments) throws Exception {
        Map<String, BenchStep> parts = new LinkedHashMap<>();
        parts.put("load", () -> {
            try (Postgres postgres = new Postgres()) {
                FirstLoad.measure(
                        "postgres",
                        postgres,
                        new TreeMap<>(Map.of("sqlite", Store.onDisk("sqlite"), "duckdb", Store.onDisk("duckdb"))));
            }
        });
        parts.put("mysql", () -> {
            try (MySql loading = new MySql("?local_infile=1");
                    MySql inserting = new MySql("")) {
                FirstLoad.measure("mysql with local_infile", loading, Map.of("mysql without it", inserting));
            }
        });
        parts.put("idle", IdleRun::measure);
        parts.put("lists", ManyLists::measure);
        parts.put("sites", ManySites::measure);
        parts.put("tables", ManyTables::measure);
        parts.put("quota", QuotaUse::measure);
        parts.put("turns", WatchTurns::measure);
        parts.put("budget", WatchQuota::measure);
        parts.put("memory", LongList::measure);
        parts.put("growth", Growth::measure);
        parts.put("lakes", LakeRuns::measure);
        parts.put("export", Exports::measure);
        List<String> chosen = arguments.length == 0 ? List.copyOf(parts.keySet()) : List.of(arguments);
        if (!parts.keySet().containsAll(chosen)) {
            System.err.println("Usage: scripts/bench [PART...], where a part is one of " + parts.keySet());
            System.exit(2);
        }
        Files.createDirectories(SCRATCH);
        System.out.println("| Measure | Ratio | Figures |\n|---|---|---|");
        try {
            for (String part : chosen) {
                requireNonNull(parts.get(part)).run();
            }
        } finally {
            remove(SCRATCH);
        }
    }

    static void ratio(String what, double seconds, double baseline) {
        System.out.printf(
                Locale.ROOT, "| %s | %.2f | %.3g s / %.3g s |%n", what, seconds / baseline, seconds, baseline);
    }

    static void fact(String what, String figures) {
        System.out.println("| " + what + " | | " + figures + " |");
    }

    static void remove(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}

package io.spsync.lance;

import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Column;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.lance.Dataset;
import org.lance.Fragment;
import org.lance.cleanup.CleanupPolicy;
import org.lance.compaction.CompactionOptions;
import org.lance.index.DistanceType;
import org.lance.index.Index;
import org.lance.index.IndexOptions;
import org.lance.index.IndexParams;
import org.lance.index.IndexType;
import org.lance.index.vector.HnswBuildParams;
import org.lance.index.vector.IvfBuildParams;
import org.lance.index.vector.SQBuildParams;
import org.lance.index.vector.VectorIndexParams;
import org.lance.operation.UpdateConfig;
import org.lance.operation.UpdateMap;

/** Every write adds a fragment and a version. This keeps both few, and a vector column indexed. */
record LanceMaintenance(Timekeeper time) {
    /** How long a reader may go on with a version that has a successor. */
    static final Duration VERSIONS_LAST = Duration.ofHours(1);

    static final int MAX_SMALL_FRAGMENTS = 16;

    /** Below this an exact search is as quick, and an index has too little to learn from. */
    static final int MIN_VECTORS_TO_INDEX = 256;

    /** Small for Lance, so that folding a few changes in rewrites little. */
    private static final int ROWS_A_FRAGMENT = 16_384;

    private static final int VECTORS_A_PARTITION = 20_000;
    private static final String MARKED_AT = "spsync.marked_at";
    private static final String MARKED_VERSION = "spsync.marked_version";

    /** @param scanned whether an old version is being read */
    void afterWrite(Dataset table, boolean scanned) {
        List<Fragment> fragments = table.getFragments();
        boolean cluttered = fragments.size() >= MAX_SMALL_FRAGMENTS
                && fragments.subList(fragments.size() - MAX_SMALL_FRAGMENTS, fragments.size()).stream()
                        .allMatch(fragment -> fragment.metadata().getPhysicalRows() < ROWS_A_FRAGMENT);
        if (cluttered) {
            // Rewriting a fragment that an index covers rewrites the index too.
            compact(table, table.getIndexes().isEmpty());
        }
        if (!scanned) {
            removeOldVersions(table);
        }
    }

    /**
     * Builds the index anew once a tenth of the rows lie outside it, which retrains it as the list grows. A query
     * searches those rows exactly, so none is ever missed.
     */
    void index(Dataset table, Column vectors) {
        String name = vectors.name() + "_idx";
        List<Index> old = table.getIndexes().stream()
                .filter(index -> index.name().equals(name))
                .toList();
        Set<Integer> covered = old.stream()
                .flatMap(index -> index.fragments().orElse(List.of()).stream())
                .collect(Collectors.toSet());
        long outside = table.getFragments().stream()
                .filter(fragment -> !covered.contains(fragment.getId()))
                .mapToLong(fragment -> fragment.metadata().getNumRows())
                .sum();
        if (outside < Math.max(MIN_VECTORS_TO_INDEX, table.countRows() / 10)) {
            return;
        }
        if (!old.isEmpty()) {
            table.dropIndex(name);
        }
        long filled = table.countRows(Filters.name(vectors) + " IS NOT NULL");
        if (filled >= MIN_VECTORS_TO_INDEX) {
            compact(table, true);
            table.createIndex(IndexOptions.builder(List.of(vectors.name()), IndexType.IVF_HNSW_SQ, hnsw(filled))
                    .withIndexName(name)
                    .build());
        }
    }

    /** Leaves only the newest version, without the rows that it hides. False when a tag keeps another. */
    boolean expunge(Dataset table) {
        table.compact(compaction(true).withMaterializeDeletionsThreshold(0).build());
        table.checkoutLatest();
        table.cleanupWithPolicy(CleanupPolicy.builder()
                .withBeforeVersion(table.version())
                .withErrorIfTaggedOldVersions(false)
                .build());
        return table.listVersions().size() == 1;
    }

    /**
     * Notes the newest version once an hour, and removes those before the last one noted. A version's own age would not
     * do: one that is a week old may have been the newest a moment ago.
     */
    private void removeOldVersions(Dataset table) {
        Map<String, String> config = table.getConfig();
        long now = time.now().getEpochSecond();
        if (Math.abs(now - Long.parseLong(config.getOrDefault(MARKED_AT, "0"))) < VERSIONS_LAST.toSeconds()) {
            return;
        }
        String marked = config.get(MARKED_VERSION);
        if (marked != null) {
            table.cleanupWithPolicy(CleanupPolicy.builder()
                    .withBeforeVersion(Long.parseLong(marked))
                    .withErrorIfTaggedOldVersions(false)
                    .build());
        }
        UpdateMap marks = UpdateMap.builder()
                .updates(Map.of(MARKED_AT, Long.toString(now), MARKED_VERSION, Long.toString(table.version())))
                .replace(false)
                .build();
        OpenTable.commit(table, UpdateConfig.builder().configUpdates(marks).build());
    }

    private static void compact(Dataset table, boolean dropDeletedRows) {
        table.compact(compaction(dropDeletedRows).build());
    }

    private static CompactionOptions.Builder compaction(boolean dropDeletedRows) {
        return CompactionOptions.builder()
                .withTargetRowsPerFragment(ROWS_A_FRAGMENT)
                .withMaterializeDeletions(dropDeletedRows)
                .withNumThreads(1)
                .withBatchSize(1024);
    }

    /** Lance builds the graph of a partition in memory, so partitions stay small. */
    private static IndexParams hnsw(long vectors) {
        return IndexParams.builder()
                .setVectorIndexParams(VectorIndexParams.withIvfHnswSqParams(
                        DistanceType.Cosine,
                        new IvfBuildParams.Builder()
                                .setNumPartitions((int) (vectors / VECTORS_A_PARTITION + 1))
                                .build(),
                        new HnswBuildParams.Builder().build(),
                        new SQBuildParams.Builder().build()))
                .build();
    }
}

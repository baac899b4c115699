package io.spsync.engine.migrate;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Embedding;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.TableProgress;
import io.spsync.engine.state.LargeItems;
import io.spsync.engine.state.ListState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Copies and compares one table, a batch at a time. It keeps no checkpoint: a table that has rows already is compared
 * with the source and corrected, which is right whatever either side went through since they were written.
 */
record TableCopier(
        Destination source, Destination target, TableMove move, TargetNames renames, TableProgress progress) {
    private static final int BYTES_A_CELL = 32;

    /** Several batches are alive at once: the source's, the target's, and the driver's form of each. */
    private static final long LARGEST_BATCH = Runtime.getRuntime().maxMemory() / 32;

    /** A store that scales vectors may change their last digit. */
    private static final float VECTOR_NOISE = 1e-5f;

    /** @param differing rows that the target lacks, has otherwise, or has besides */
    record Comparison(long rows, long differing, RowConverter converter) {}

    /** Reads the source alone. */
    RowConverter check() {
        return inBatches(rows -> {});
    }

    void copy() {
        String name = move.target().name();
        if (target.describe(name).filter(table -> !table.empty()).isPresent()) {
            AtomicLong wanted = new AtomicLong();
            inBatches(rows -> {
                wanted.addAndGet(rows.size());
                write(differing(rows));
            });
            if (targetRows() == wanted.get()) {
                return;
            }
            // The source has lost rows since they were copied.
            target.drop(name);
        }
        target.evolve(move.target());
        inBatches(this::write);
    }

    Comparison compare() {
        AtomicLong rows = new AtomicLong();
        AtomicLong differing = new AtomicLong();
        RowConverter converter = inBatches(batch -> {
            rows.addAndGet(batch.size());
            differing.addAndGet(differing(batch).size());
        });
        return new Comparison(rows.get(), differing.get() + Math.max(0, targetRows() - rows.get()), converter);
    }

    private void write(List<Row> rows) {
        if (!rows.isEmpty()) {
            target.commit(new Batch(List.of(Write.upsert(move.written(), rows)), List.of()));
        }
    }

    private List<Row> differing(List<Row> rows) {
        int keySize = move.target().keySize();
        Map<Row, Row> stored = new HashMap<>();
        target.read(
                        move.written(),
                        rows.stream().map(row -> row.prefix(keySize)).toList())
                .forEach(row -> stored.put(row.prefix(keySize), row));
        return rows.stream()
                .filter(row -> !isSame(row, stored.get(row.prefix(keySize))))
                .toList();
    }

    private long targetRows() {
        AtomicLong count = new AtomicLong();
        target.scan(move.target().select(List.of()), key -> count.incrementAndGet());
        return count.get();
    }

    private RowConverter inBatches(Consumer<List<Row>> sink) {
        RowConverter converter =
                new RowConverter(move, renames, target.capabilities().values());
        Capabilities.Commits limits = target.capabilities().commits();
        long maxBytes = Math.min(limits.maxBytes(), LARGEST_BATCH);
        Batcher<Row> batches = new Batcher<>(limits.maxItems(), maxBytes, TableCopier::bytes, batch -> {
            SyncException.throwIfInterrupted();
            sink.accept(batch);
            progress.advanced(move.target().name(), batch.size());
        });
        scan(stored -> Optional.ofNullable(converter.convert(stored)).ifPresent(batches));
        SyncException.throwIfInterrupted();
        batches.flush();
        return converter;
    }

    /** A page of a scan may not fit in memory if some items are large, so those tables are read by key. */
    private void scan(Consumer<Row> visitor) {
        Table table = move.source();
        Map<Integer, LargeItems> large = move.lists().stream()
                .filter(list -> list.largeItems().any())
                .collect(Collectors.toMap(
                        list -> list.mapping().sourceId(), ListState::largeItems, (one, other) -> one));
        if (large.isEmpty()) {
            source.scan(table, visitor);
            return;
        }
        Batcher<Row> keys = new Batcher<>(
                source.capabilities().commits().maxItems(),
                batch -> batch.stream()
                        .collect(Collectors.groupingBy(move::sourceOf))
                        .forEach((list, own) -> large.getOrDefault(list, new LargeItems())
                                .split(own, move::itemOf)
                                .forEach(some -> source.read(table, some).forEach(visitor))));
        source.scan(table.select(List.of()), keys);
        keys.flush();
    }

    private static long bytes(Row row) {
        long bytes = (long) BYTES_A_CELL * row.size();
        for (int i = 0; i < row.size(); i++) {
            Object value = row.get(i);
            if (value instanceof String text) {
                bytes += 2L * text.length();
            } else if (value instanceof Embedding vector) {
                bytes += (long) Float.BYTES * vector.dimensions();
            } else if (value instanceof List<?> ids) {
                bytes += 4L * BYTES_A_CELL * ids.size();
            }
        }
        return bytes;
    }

    private static boolean isSame(Row wanted, @Nullable Row stored) {
        return stored != null
                && (wanted.equals(stored)
                        || IntStream.range(0, wanted.size()).allMatch(i -> isSameValue(wanted.get(i), stored.get(i))));
    }

    private static boolean isSameValue(@Nullable Object wanted, @Nullable Object stored) {
        if (wanted instanceof Embedding one && stored instanceof Embedding other) {
            float[] a = one.toArray();
            float[] b = other.toArray();
            return a.length == b.length
                    && IntStream.range(0, a.length).allMatch(i -> Math.abs(a[i] - b[i]) <= VECTOR_NOISE);
        }
        return Objects.equals(wanted, stored);
    }
}

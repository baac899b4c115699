package io.spsync.core.destination;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** Gathers what a scan finds, and hands it on a batch at a time, so that memory does not grow with the table. */
public final class Batcher<T> implements Consumer<T> {
    private final int size;
    private final long maxBytes;
    private final ToLongFunction<T> weight;
    private final Consumer<List<T>> sink;
    private final List<T> waiting = new ArrayList<>();
    private long bytes;

    public Batcher(int size, Consumer<List<T>> sink) {
        this(size, Long.MAX_VALUE, thing -> 0, sink);
    }

    /** A batch is also full once its things weigh so many bytes. */
    public Batcher(int size, long maxBytes, ToLongFunction<T> weight, Consumer<List<T>> sink) {
        this.size = size;
        this.maxBytes = maxBytes;
        this.weight = weight;
        this.sink = sink;
    }

    /** Hands on the things in their order, at most {@code size} at a time. */
    public static <T> void forEach(Iterable<T> things, int size, Consumer<List<T>> sink) {
        Batcher<T> batches = new Batcher<>(size, sink);
        things.forEach(batches);
        batches.flush();
    }

    @Override
    public void accept(T found) {
        waiting.add(found);
        bytes += weight.applyAsLong(found);
        if (waiting.size() >= size || bytes >= maxBytes) {
            flush();
        }
    }

    /** Hands on the last batch, unless it is empty. */
    public void flush() {
        if (!waiting.isEmpty()) {
            sink.accept(List.copyOf(waiting));
            waiting.clear();
            bytes = 0;
        }
    }
}

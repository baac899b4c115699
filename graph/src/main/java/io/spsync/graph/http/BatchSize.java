package io.spsync.graph.http;

/** How many parts to ask for in one {@code $batch}, going by the size of the last reply. For one thread at a time. */
public final class BatchSize {
    private int parts = Batches.MAX_PARTS;

    int parts() {
        return parts;
    }

    void answered(int count, long bytes) {
        long fitting = ReplyLimit.BYTES_IN_MEMORY * count / Math.max(bytes, 1);
        parts = (int) Math.max(1, Math.min(fitting, Math.min(2L * parts, Batches.MAX_PARTS)));
    }

    void tooMany(int count) {
        parts = Math.max(1, count / 4);
    }
}

package io.spsync.lake.table;

import io.spsync.core.SyncException;
import java.util.concurrent.Semaphore;

/** Keeps lists from reading and rewriting more large files at once than the heap holds. Small files seldom wait. */
final class FileMemory {
    /** As fetched, as a row group, as a draft, and as the bytes that are stored. */
    private static final int COPIES = 6;

    private static final int KILOBYTES = (int) Math.min(Runtime.getRuntime().maxMemory() / 4 / 1024, Integer.MAX_VALUE);
    private static final Semaphore FREE = new Semaphore(KILOBYTES, true);

    /** A rewrite may start in the middle of a read, and must not wait for what its own thread holds. */
    private static final ThreadLocal<Boolean> HOLDING = ThreadLocal.withInitial(() -> false);

    private FileMemory() {}

    /** @param work must wait for no other thread */
    static void with(long fileBytes, Runnable work) {
        if (HOLDING.get()) {
            work.run();
            return;
        }
        int kilobytes = (int) Math.min(COPIES * fileBytes / 1024, KILOBYTES);
        if (kilobytes > 0) {
            try {
                FREE.acquire(kilobytes);
            } catch (InterruptedException stopped) {
                Thread.currentThread().interrupt();
                throw SyncException.cancelled();
            }
        }
        HOLDING.set(true);
        try {
            work.run();
        } finally {
            HOLDING.remove();
            FREE.release(kilobytes);
        }
    }
}

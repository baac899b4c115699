package io.spsync.graph.items;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;
import org.jspecify.annotations.Nullable;

/** A map of texts that moves to a temporary file when it grows large, so that memory does not grow with a list. */
final class Spill<K> implements AutoCloseable {
    private static final long MAX_BYTES_IN_MEMORY = 4L << 20;
    private static final int BYTES_PER_ENTRY = 96;

    private record OnDisk<K>(Map<K, byte[]> entries, TempCipher cipher) {
        @Nullable
        String get(K key) {
            byte[] stored = entries.get(key);
            return stored == null ? null : cipher.decrypt(stored);
        }

        void put(K key, String text) {
            entries.put(key, cipher.encrypt(text));
        }
    }

    private Map<K, String> inMemory = new HashMap<>();
    private @Nullable OnDisk<K> onDisk;
    private long bytes;
    private @Nullable MVStore store;
    private @Nullable Path file;

    @Nullable
    String get(K key) {
        return onDisk == null ? inMemory.get(key) : onDisk.get(key);
    }

    void put(K key, String text) {
        try {
            if (onDisk != null) {
                onDisk.put(key, text);
                return;
            }
            inMemory.put(key, text);
            bytes += BYTES_PER_ENTRY + text.length();
            if (bytes > MAX_BYTES_IN_MEMORY) {
                moveToFile();
            }
        } catch (IOException | MVStoreException e) {
            throw unwritable(e);
        }
    }

    static SyncException unwritable(Exception cause) {
        return new SyncException(
                ErrorCode.SOURCE_UNAVAILABLE,
                "Cannot write a temporary file in " + System.getProperty("java.io.tmpdir") + ": " + cause.getMessage()
                        + ".",
                "Free some space there, or name another folder with JAVA_OPTS=-Djava.io.tmpdir=FOLDER.");
    }

    private void moveToFile() throws IOException {
        file = Files.createTempFile("spsync-", ".tmp");
        store = new MVStore.Builder()
                .fileName(file.toString())
                .cacheSize(4)
                .autoCommitBufferSize(256)
                .open();
        // Where an open file can be unlinked, not even a kill leaves it behind.
        deleteFile();
        OnDisk<K> moved = new OnDisk<>(store.openMap("texts"), new TempCipher());
        inMemory.forEach(moved::put);
        onDisk = moved;
        inMemory = Map.of();
    }

    @Override
    public void close() {
        if (store != null) {
            store.closeImmediately();
        }
        deleteFile();
    }

    private void deleteFile() {
        if (file != null && file.toFile().delete()) {
            file = null;
        }
    }
}

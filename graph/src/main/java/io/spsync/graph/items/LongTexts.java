package io.spsync.graph.items;

import io.spsync.core.SyncException;
import io.spsync.core.source.Value;
import io.spsync.graph.http.ReplyLimit;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the long texts of a page that is too large for memory in a temporary file. A link fixes its page size, so asking
 * for fewer items would mean reading the whole list again.
 */
final class LongTexts implements AutoCloseable {
    private static final int SHORTEST = 256;
    private static final Value PLACEHOLDER = new Value.Text("");

    private record Extent(int column, boolean json, long offset, int length) {}

    private final IdentityHashMap<RawItem, List<Extent>> extents = new IdentityHashMap<>();
    private long bytesSeen;
    private @Nullable FileChannel file;
    private @Nullable TempCipher cipher;

    /** Takes the item's long texts out of it, once the items before it fill a page. */
    synchronized void admit(RawItem item) {
        boolean first = bytesSeen == 0;
        bytesSeen += item.bytes;
        if (first || bytesSeen <= ReplyLimit.BYTES_IN_MEMORY) {
            return;
        }
        for (int i = 0; i < item.values.length; i++) {
            Value value = item.values[i];
            String text = value instanceof Value.Text plain
                    ? plain.text()
                    : value instanceof Value.Json json ? json.json() : "";
            if (text.length() >= SHORTEST) {
                extents.computeIfAbsent(item, unused -> new ArrayList<>())
                        .add(write(i, value instanceof Value.Json, text));
                item.values[i] = PLACEHOLDER;
            }
        }
    }

    /** Puts back what {@link #admit} took. */
    synchronized void restore(RawItem item) {
        List<Extent> taken = extents.isEmpty() ? null : extents.remove(item);
        if (taken != null) {
            for (Extent extent : taken) {
                String text = read(extent);
                item.values[extent.column()] = extent.json() ? new Value.Json(text) : new Value.Text(text);
            }
        }
    }

    /** Forgets every text. It can be used again afterwards. */
    @Override
    public synchronized void close() {
        extents.clear();
        bytesSeen = 0;
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException ignored) {
            // Nothing more will be read from it.
        }
        file = null;
    }

    private Extent write(int column, boolean json, String text) {
        ByteBuffer bytes = ByteBuffer.wrap(cipher().encrypt(text));
        try {
            Extent extent = new Extent(column, json, file().position(), bytes.remaining());
            while (bytes.hasRemaining()) {
                file().write(bytes);
            }
            return extent;
        } catch (IOException failure) {
            throw explain(failure);
        }
    }

    private String read(Extent extent) {
        ByteBuffer bytes = ByteBuffer.allocate(extent.length());
        try {
            while (bytes.hasRemaining()) {
                if (file().read(bytes, extent.offset() + bytes.position()) < 0) {
                    throw new EOFException("the file was cut short");
                }
            }
        } catch (IOException failure) {
            throw explain(failure);
        }
        return cipher().decrypt(bytes.array());
    }

    private TempCipher cipher() {
        if (cipher == null) {
            cipher = new TempCipher();
        }
        return cipher;
    }

    /** Where an open file can be unlinked, this option does so at once, so not even a kill leaves it behind. */
    private FileChannel file() throws IOException {
        if (file == null) {
            file = FileChannel.open(
                    Files.createTempFile("spsync-", ".tmp"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return file;
    }

    private static SyncException explain(IOException failure) {
        return failure instanceof ClosedByInterruptException ? SyncException.cancelled() : Spill.unwritable(failure);
    }
}

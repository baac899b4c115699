package io.spsync.lake.table;

import io.spsync.lake.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;

/** A stored file, to read from any position. It is fetched in blocks, so most files take one request. */
public final class StoredBytes extends InputStream {
    private static final int BLOCK = 8 << 20;

    private final Storage storage;
    private final String path;
    private byte[] block = new byte[0];
    private long blockStart = -1;
    private long position;

    public StoredBytes(Storage storage, String path) {
        this.storage = storage;
        this.path = path;
    }

    public long position() {
        return position;
    }

    public void seek(long to) {
        position = to;
    }

    @Override
    public int read() throws IOException {
        return fetch() > 0 ? block[(int) (position++ - blockStart)] & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        int count = Math.min(length, fetch());
        if (count <= 0) {
            return -1;
        }
        System.arraycopy(block, (int) (position - blockStart), into, offset, count);
        position += count;
        return count;
    }

    /** Gives how many bytes of the block lie ahead. */
    public int fetch() throws FileNotFoundException {
        long start = position - position % BLOCK;
        if (start != blockStart) {
            block = storage.read(path, start, BLOCK).orElseThrow(() -> new FileNotFoundException(path));
            blockStart = start;
        }
        return block.length - (int) (position - blockStart);
    }
}

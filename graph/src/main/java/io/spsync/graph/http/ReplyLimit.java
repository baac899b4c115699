package io.spsync.graph.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Cuts off an endless reply. A reader that does not keep a whole reply in memory has the limit for each element. */
public final class ReplyLimit extends FilterInputStream {
    /** How much of a reply its reader should keep in memory. A full page of ordinary items takes about half. */
    public static final long BYTES_IN_MEMORY =
            Math.min(Math.max(Runtime.getRuntime().maxMemory() / 64, 4L << 20), 16L << 20);

    /** Of a reply or one of its elements, inflated. */
    static final long MAX_BYTES = 64L << 20;

    static final long MAX_BYTES_IN_ALL = 2L << 30;

    /** Twice as many as are ever asked for. */
    private static final int MAX_ELEMENTS = 2000;

    private long bytes;
    private int elements;

    ReplyLimit(InputStream body) {
        super(body);
    }

    /** Starts the count again, after an element of the reply. */
    public static void renew(JsonParser parser) {
        if (parser.getInputSource() instanceof ReplyLimit limit && ++limit.elements <= MAX_ELEMENTS) {
            limit.bytes = 0;
        }
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);
        bytes += Math.max(count, 0);
        if (bytes > MAX_BYTES) {
            throw new StreamConstraintsException("too long");
        }
        return count;
    }
}

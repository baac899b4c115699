package io.spsync.testkit.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Map;

/** A request that a fake received. The path and the query are decoded, and headers are found in any case. */
public record ReceivedRequest(
        String method, String path, Map<String, String> query, Map<String, String> headers, ByteBuffer body) {
    public String header(String name) {
        return headers.getOrDefault(name, "");
    }

    public byte[] bytes() {
        byte[] bytes = new byte[body.remaining()];
        body.get(0, bytes);
        return bytes;
    }

    public String text() {
        return new String(bytes(), UTF_8);
    }
}

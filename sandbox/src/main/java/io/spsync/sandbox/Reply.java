package io.spsync.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * A reply on its way out.
 *
 * @param amount milliseconds to stall for, or bytes to pad with
 */
record Reply(int status, Map<String, String> headers, Supplier<byte[]> body, Delivery delivery, long amount) {
    enum Delivery {
        WHOLE,
        RESET,
        CUT_OFF,
        TRUNCATED,
        STALLED,
        PADDED
    }

    private static final String ODATA_JSON =
            "application/json;odata.metadata=minimal;odata.streaming=true;IEEE754Compatible=false;charset=utf-8";

    static Reply of(int status, String contentType, byte[] body) {
        return new Reply(status, Map.of("Content-Type", contentType), () -> body, Delivery.WHOLE, 0);
    }

    static Reply ok(WireJson.Writer writer) {
        return of(200, ODATA_JSON, WireJson.bytes(writer)).withHeader("OData-Version", "4.0");
    }

    static Reply ok(JsonNode body) {
        return ok(out -> out.writeTree(body));
    }

    /** A collection. Graph puts the link, if there is one, before the rows. */
    static Reply page(String context, Map<String, String> link, WireJson.Writer rows) {
        return ok(out -> {
            out.writeStartObject();
            out.writeStringField("@odata.context", context);
            for (var entry : link.entrySet()) {
                out.writeStringField(entry.getKey(), entry.getValue());
            }
            out.writeArrayFieldStart("value");
            rows.write(out);
            out.writeEndArray();
            out.writeEndObject();
        });
    }

    static Reply page(String context, Map<String, String> link, List<ObjectNode> rows) {
        return page(context, link, out -> {
            for (ObjectNode row : rows) {
                out.writeTree(row);
            }
        });
    }

    Reply withHeader(String name, String value) {
        var more = new TreeMap<>(headers);
        more.put(name, value);
        return new Reply(status, more, body, delivery, amount);
    }

    Reply delivered(Delivery how, long howMuch) {
        return new Reply(status, headers, body, how, howMuch);
    }

    boolean isJson() {
        return headers.getOrDefault("Content-Type", "").startsWith("application/json");
    }
}

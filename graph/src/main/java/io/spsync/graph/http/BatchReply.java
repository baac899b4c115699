package io.spsync.graph.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The parts of a {@code $batch} reply that fit in memory.
 *
 * @param bytes of those parts
 * @param cut whether more parts followed, which must be asked for again
 */
record BatchReply(List<JsonNode> parts, long bytes, boolean cut) {
    static BatchReply read(JsonParser parser) throws IOException {
        List<JsonNode> parts = new ArrayList<>();
        long bytes = 0;
        boolean cut = false;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (parser.nextToken() != JsonToken.START_ARRAY || !key.equals("responses")) {
                parser.skipChildren();
                continue;
            }
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                if (bytes < ReplyLimit.BYTES_IN_MEMORY) {
                    parts.add(GraphJson.tree(parser));
                    bytes = parser.currentLocation().getByteOffset();
                } else {
                    parser.skipChildren();
                    cut = true;
                }
                ReplyLimit.renew(parser);
            }
        }
        return new BatchReply(parts, bytes, cut);
    }
}

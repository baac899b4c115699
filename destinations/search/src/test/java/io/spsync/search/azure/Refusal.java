package io.spsync.search.azure;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** A request that the service answers with an error. */
final class Refusal extends RuntimeException {
    final int status;

    Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    static void unless(boolean fine, String message) {
        if (!fine) {
            throw new Refusal(400, message);
        }
    }

    static void onlyKeys(JsonNode object, String... known) {
        object.fieldNames().forEachRemaining(key -> unless(List.of(known).contains(key), "Unknown property " + key));
    }
}

package io.spsync.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import okhttp3.MediaType;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/**
 * A request without an origin, so that nothing can send it elsewhere.
 *
 * @param target the encoded path and query, from the origin's root
 * @param repeatable whether it may be sent again when nobody knows if it took effect; all but POST and PATCH start so
 */
public record Call(
        String method,
        String target,
        Map<String, String> headers,
        @Nullable RequestBody body,
        boolean repeatable) {

    /** @param segments each fills one {@code %s} of the path, encoded */
    public static Call of(String method, String path, String... segments) {
        String target = segments.length == 0
                ? path
                : path.formatted(Arrays.stream(segments).map(Call::encode).toArray());
        boolean sends = Set.of("POST", "PUT", "PATCH").contains(method);
        return new Call(method, target, Map.of(), sends ? RequestBody.EMPTY : null, !sends || method.equals("PUT"));
    }

    public Call query(String name, String value) {
        String longer = target + (target.contains("?") ? "&" : "?") + encode(name) + "=" + encode(value);
        return new Call(method, longer, headers, body, repeatable);
    }

    public Call header(String name, String value) {
        Map<String, String> more = new LinkedHashMap<>(headers);
        more.put(name, value);
        return new Call(method, target, more, body, repeatable);
    }

    public Call json(JsonNode content) {
        return body("application/json", Json.bytes(content));
    }

    public Call body(String mediaType, byte[] content) {
        return body(RequestBody.create(content, MediaType.get(mediaType)));
    }

    public Call body(RequestBody content) {
        return new Call(method, target, headers, content, repeatable);
    }

    public Call repeatable(boolean safely) {
        return new Call(method, target, headers, body, safely);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}

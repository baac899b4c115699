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
public record RestCall(
        String method,
        String target,
        Map<String, String> headers,
        @Nullable RequestBody body,
        boolean repeatable) {

    /** @param segments each fills one {@code %s} of the path, encoded */
    public static RestCall of(String method, String path, String... segments) {
        String target = segments.length == 0
                ? path
                : path.formatted(Arrays.stream(segments).map(RestCall::encode).toArray());
        boolean sends = Set.of("POST", "PUT", "PATCH").contains(method);
        return new RestCall(method, target, Map.of(), sends ? RequestBody.EMPTY : null, !sends || method.equals("PUT"));
    }

    public RestCall query(String name, String value) {
        String longer = target + (target.contains("?") ? "&" : "?") + encode(name) + "=" + encode(value);
        return new RestCall(method, longer, headers, body, repeatable);
    }

    public RestCall header(String name, String value) {
        Map<String, String> more = new LinkedHashMap<>(headers);
        more.put(name, value);
        return new RestCall(method, target, more, body, repeatable);
    }

    public RestCall json(JsonNode content) {
        return body("application/json", RestJson.bytes(content));
    }

    public RestCall body(String mediaType, byte[] content) {
        return body(RequestBody.create(content, MediaType.get(mediaType)));
    }

    public RestCall body(RequestBody content) {
        return new RestCall(method, target, headers, content, repeatable);
    }

    public RestCall repeatable(boolean safely) {
        return new RestCall(method, target, headers, body, safely);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}

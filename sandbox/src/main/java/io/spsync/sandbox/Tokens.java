package io.spsync.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Collectors;

/** Opaque cursors. Each is sealed to the collection it came from, so one altered, crafted or misplaced is refused. */
final class Tokens {
    private Tokens() {}

    static String seal(String scope, long... numbers) {
        String payload = Arrays.stream(numbers).mapToObj(Long::toString).collect(Collectors.joining(";"));
        return Ids.base64Url(payload + ";" + Ids.guid(scope + payload));
    }

    static long[] open(String scope, String token) {
        try {
            String[] parts = new String(Base64.getUrlDecoder().decode(token), UTF_8).split(";", -1);
            long[] numbers = Arrays.stream(parts, 0, parts.length - 1)
                    .mapToLong(Long::parseLong)
                    .toArray();
            if (seal(scope, numbers).equals(token)) {
                return numbers;
            }
        } catch (IllegalArgumentException e) {
            throw GraphError.invalid("The provided token is malformed");
        }
        throw GraphError.invalid("The provided token is not valid for this request");
    }

    /** Where a plain page starts: 0 without a {@code $skiptoken}. */
    static int position(String scope, Query query) {
        return query.get("$skiptoken").map(token -> (int) open(scope, token)[0]).orElse(0);
    }

    static Map<String, String> nextLink(RouteCall call, String scope, int position) {
        return Map.of("@odata.nextLink", call.link("$skiptoken", seal(scope, position)));
    }
}

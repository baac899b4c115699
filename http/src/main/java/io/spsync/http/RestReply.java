package io.spsync.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;

/** A whole reply, of any status. */
public final class RestReply {
    private final int status;
    private final Headers headers;
    private final byte[] body;
    private @Nullable JsonNode json;

    RestReply(int status, Headers headers, byte[] body) {
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    public int status() {
        return status;
    }

    public boolean ok() {
        return status / 100 == 2;
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name));
    }

    public byte[] bytes() {
        return body;
    }

    public String text() {
        return new String(body, UTF_8);
    }

    /** A missing node when the body is not JSON, as a proxy's error page is not. See {@link RestClient#json}. */
    public JsonNode json() {
        if (json == null) {
            json = RestJson.parse(body);
        }
        return json;
    }

    /** {@code Retry-After}, which is a number of seconds or a date. */
    Optional<Duration> askedWait(Instant now) {
        return header("Retry-After")
                .filter(value -> value.matches("[0-9]{1,12}"))
                .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
                .or(() -> Optional.ofNullable(headers.getInstant("Retry-After")).map(at -> Duration.between(now, at)))
                .filter(wait -> wait.compareTo(Duration.ZERO) > 0);
    }
}

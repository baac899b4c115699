package io.spsync.graph.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.Credential;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.Verbose;
import io.spsync.core.net.Network;
import io.spsync.core.net.NetworkRefusal;
import io.spsync.core.source.Usage;
import io.spsync.graph.http.GraphFailure.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.Route;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests to one Graph origin, paced and retried. Requests are named by their <i>target</i>, the path and query
 * without an origin, so that neither a reply nor the stored state can send the token elsewhere.
 */
public final class GraphClient implements AutoCloseable {
    /** Resource units that SharePoint charges for one thing, and for a delta page asked with a token. */
    public static final int ITEM_UNITS = 1;

    public static final int PAGE_UNITS = 2;

    private static final long MAX_ERROR_BYTES = 64L << 10;
    private static final int IDLE_CONNECTIONS = 32;
    /** Microsoft gives priority to traffic that names itself in this form. */
    private static final String USER_AGENT = "ISV|SPSync|SPSync/1.0";

    /** Reads a body from its first token. It is called again after a broken reply. */
    public interface BodyReader<T> {
        T read(JsonParser parser) throws IOException;
    }

    private final HttpUrl base;
    private final OkHttpClient http;
    private final Credential credential;
    private final Timekeeper time;
    private final Pacer pacer;
    private final ServerClock serverClock = new ServerClock();

    /** @param tap sees each request and its reply */
    public GraphClient(
            URI baseUrl,
            int maxUnitsPerMinute,
            Duration deadline,
            Timekeeper time,
            Credential credential,
            @Nullable Interceptor tap) {
        this.base = HttpUrl.get(baseUrl.toString().replaceFirst("/+$", ""));
        this.credential = credential;
        this.time = time;
        this.pacer = new Pacer(maxUnitsPerMinute, time);
        Network network = Network.current();
        OkHttpClient.Builder builder = new OkHttpClient.Builder()
                .sslSocketFactory(network.sockets(), network.trust())
                .proxySelector(network.proxies())
                .proxyAuthenticator(GraphClient::authorizeTunnel)
                .connectionSpecs(List.of(base.isHttps() ? ConnectionSpec.MODERN_TLS : ConnectionSpec.CLEARTEXT))
                .connectionPool(new ConnectionPool(IDLE_CONNECTIONS, 1, TimeUnit.MINUTES))
                .followRedirects(false)
                .connectTimeout(Duration.ofSeconds(15))
                // Without pings a dead HTTP/2 connection stays in the pool, and every retry times out on it.
                .pingInterval(Duration.ofSeconds(30))
                .readTimeout(deadline)
                .callTimeout(deadline);
        this.http = (tap == null ? builder : builder.addInterceptor(tap)).build();
    }

    /** The target for a path under the version root, such as {@code /sites/root}. */
    public String target(String path) {
        return (base.encodedPath().equals("/") ? "" : base.encodedPath()) + path;
    }

    /** The target of a link that Graph gave, unchanged. */
    public String targetOfLink(String link) {
        HttpUrl url = HttpUrl.parse(link);
        int path = link.indexOf('/', link.indexOf("//") + 2);
        // A path that starts with two slashes would itself name a host.
        if (url == null || path < 0 || !sameOrigin(url) || url.encodedPath().startsWith("//")) {
            throw new GraphFailure(
                    Kind.BAD_LINK, "a link leads away from " + base.host() + ", where the token may not go");
        }
        return link.substring(path);
    }

    public JsonNode get(String path) {
        return get(target(path), ITEM_UNITS, GraphJson::tree);
    }

    public <T> T get(String target, int units, BodyReader<T> reader) {
        return send(target, null, units, reader);
    }

    /** Visits every element of a collection, following its links. */
    public void forEach(String path, Consumer<JsonNode> visitor) {
        PagingGuard progress = new PagingGuard();
        String target = target(path);
        while (true) {
            JsonNode page = get(
                    target,
                    target.contains("/delta?") && progress.started() ? ITEM_UNITS : PAGE_UNITS,
                    GraphClient::collectionPage);
            List<Integer> marks = new ArrayList<>();
            for (JsonNode element : page.path("value")) {
                marks.add(element.path("id").asText().hashCode());
                visitor.accept(element);
            }
            String next = GraphJson.text(page.path("@odata.nextLink"));
            if (next == null) {
                return;
            }
            target = targetOfLink(next);
            progress.check(target, marks);
        }
    }

    public Usage usage() {
        return pacer.usage();
    }

    public Duration clockError() {
        return serverClock.error();
    }

    @Override
    public void close() {
        http.dispatcher().cancelAll();
        http.connectionPool().evictAll();
    }

    Attempts attempts() {
        return new Attempts(pacer, time, credential);
    }

    Pacer pacer() {
        return pacer;
    }

    Secret token() {
        return credential.token();
    }

    <T> T send(String target, @Nullable String json, int units, BodyReader<T> reader) {
        HttpUrl url = base.resolve(target);
        if (url == null || !sameOrigin(url)) {
            throw new GraphFailure(Kind.EXPIRED, "a stored link leads away from " + base.host());
        }
        Attempts attempts = attempts();
        while (true) {
            SyncException.throwIfInterrupted();
            pacer.enter(units);
            Secret token;
            long started = System.nanoTime();
            String status = "no reply";
            String requestId = null;
            GraphFailure failure;
            Optional<Duration> askedWait = Optional.empty();
            try {
                // Asked after the wait, which may outlast a token.
                token = credential.token();
                try (Response response = http.newCall(request(url, json, token)).execute()) {
                    status = Integer.toString(response.code());
                    requestId = response.header("request-id");
                    serverClock.note(response.header("Date"), Timekeeper.SYSTEM.now());
                    PacingHeaders reply = new PacingHeaders(response::header);
                    reply.tell(pacer, units);
                    // Older documentation gives a batch with throttled parts the status 424.
                    if (response.isSuccessful() || (json != null && response.code() == 424)) {
                        return read(response.body().byteStream(), reader);
                    }
                    askedWait = reply.askedWait(response.code());
                    failure = GraphFailure.of(
                            response.code(), response.peekBody(MAX_ERROR_BYTES).string(), token);
                } catch (GraphFailure inBody) {
                    failure = inBody;
                } catch (NumberFormatException e) {
                    // The HTTP client parses a 503's Retry-After itself, as an int.
                    failure = new GraphFailure(Kind.UNAVAILABLE, "a number in the reply is out of range");
                } catch (IOException e) {
                    SyncException.throwIfInterrupted();
                    failure = failureOf(e, url.host());
                }
            } finally {
                pacer.leave(units);
                if (Verbose.isOn()) {
                    RequestLogger.request(json != null, target, status, units, requestId, started);
                }
            }
            if (Verbose.isOn()) {
                RequestLogger.failure(failure);
            }
            attempts.failed(failure, askedWait, token);
        }
    }

    private boolean sameOrigin(HttpUrl url) {
        return url.scheme().equals(base.scheme()) && url.host().equals(base.host()) && url.port() == base.port();
    }

    private static Request request(HttpUrl url, @Nullable String json, Secret token) {
        // The HTTP client would quote a header that it rejects.
        if (!token.reveal().chars().allMatch(c -> c > ' ' && c < 0x7f)) {
            throw new SyncException(
                    ErrorCode.SIGN_IN,
                    "The access token holds a space, a line break or another character that no token has.",
                    "Give the token alone, without the word Bearer.");
        }
        Request.Builder request = new Request.Builder()
                .url(url)
                .header("Authorization", "Bearer " + token.reveal())
                .header("Accept", "application/json")
                .header("User-Agent", USER_AGENT);
        if (json != null) {
            request.post(RequestBody.create(json, MediaType.get("application/json")));
        }
        return request.build();
    }

    private static <T> T read(InputStream body, BodyReader<T> reader) throws IOException {
        try (JsonParser parser = GraphJson.FACTORY.createParser(new ReplyLimit(body))) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new GraphFailure(Kind.BROKEN, "the reply is not a JSON object");
            }
            T result = reader.read(parser);
            // Reading to the end checks the gzip trailer and frees the connection for the next request.
            if (parser.nextToken() != null) {
                throw new GraphFailure(Kind.BROKEN, "the reply goes on after its end");
            }
            return result;
        }
    }

    private static JsonNode collectionPage(JsonParser parser) throws IOException {
        JsonNode page = GraphJson.tree(parser);
        if (!page.path("value").isArray()) {
            throw new GraphFailure(Kind.BROKEN, "the page has no items");
        }
        for (JsonNode element : page.path("value")) {
            if (element.has("error")) {
                throw new GraphFailure(Kind.BROKEN, "the page holds an error");
            }
        }
        return page;
    }

    /** OkHttp asks before it opens each tunnel, and again if the proxy refuses. */
    private static @Nullable Request authorizeTunnel(@Nullable Route route, Response challenge) throws IOException {
        Request tunnel = challenge.request();
        if (route == null || tunnel.header("Proxy-Authorization") != null) {
            return null;
        }
        return Network.current()
                .authorize(route.proxy(), tunnel.url().uri())
                .map(login ->
                        tunnel.newBuilder().header("Proxy-Authorization", login).build())
                .orElse(null);
    }

    private static GraphFailure failureOf(IOException e, String host) {
        NetworkRefusal.throwIfIn(e, ErrorCode.SOURCE_UNAVAILABLE);
        if (e instanceof StreamConstraintsException) {
            return new GraphFailure(
                    Kind.TOO_LARGE,
                    "a reply is over the limit of " + (ReplyLimit.MAX_BYTES >> 20) + " MB or " + GraphJson.MAX_DEPTH
                            + " levels of nesting");
        }
        if (e instanceof JsonProcessingException) {
            return new GraphFailure(Kind.BROKEN, "the reply is not whole JSON");
        }
        boolean connecting =
                String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("connect");
        return e instanceof InterruptedIOException && !connecting
                ? new GraphFailure(Kind.TIMED_OUT, "no whole reply came in time")
                : new GraphFailure(Kind.UNAVAILABLE, host + " did not answer: " + Network.describe(e));
    }
}

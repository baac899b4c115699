package io.spsync.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.Verbose;
import io.spsync.core.destination.Comments;
import io.spsync.core.net.Network;
import io.spsync.core.net.NetworkRefusal;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

/** Sends calls to one service, and follows no redirect. Safe for many threads. */
public final class RestClient implements AutoCloseable {
    private static final int MAX_WAITS = 6;
    private static final Duration MAX_ASKED_WAIT = Duration.ofMinutes(5);
    private static final Set<Integer> PASSING_FAULTS = Set.of(408, 500, 502, 504);
    private static final int MAX_QUOTED = 500;

    private final RestService service;
    private final Timekeeper time;
    private final OkHttpClient http;
    private final Set<String> tokensSent = ConcurrentHashMap.newKeySet();

    public RestClient(RestService service, Timekeeper time) {
        this.service = service;
        this.time = time;
        this.http = HttpClients.builder()
                .connectionSpecs(
                        List.of(service.origin().isHttps() ? ConnectionSpec.MODERN_TLS : ConnectionSpec.CLEARTEXT))
                .connectTimeout(Duration.ofSeconds(15))
                .readTimeout(service.deadline())
                .writeTimeout(service.deadline())
                .callTimeout(service.deadline())
                .build();
    }

    /**
     * The first reply that is neither a throttle nor a passing fault; its status is the caller's to judge. A refused token
     * is renewed once. Fails with {@code DESTINATION_UNAVAILABLE} when the tries run out, or when a call that is not
     * repeatable may have taken effect.
     */
    public RestReply send(RestCall call) {
        Backoff backoff = new Backoff(time, MAX_WAITS);
        boolean renewed = false;
        while (true) {
            Optional<Secret> token =
                    service.login().map(login -> login.credential().token());
            RestReply reply;
            try {
                reply = exchange(call, token);
            } catch (IOException broken) {
                pauseAfter(broken, call, backoff);
                continue;
            }
            if (reply.status() == 401 && !renewed && token.isPresent()) {
                renewed = true;
                if (!service.login()
                        .orElseThrow()
                        .credential()
                        .renew(token.get())
                        .equals(token.get())) {
                    continue;
                }
            }
            boolean throttled = service.throttled().test(reply);
            boolean passing = PASSING_FAULTS.contains(reply.status())
                    && !service.conclusive().test(reply);
            if (!throttled && !passing) {
                return reply;
            }
            Optional<Duration> asked = reply.askedWait(time.now());
            String answer = "answered HTTP " + reply.status() + " " + quote(reply.text());
            if (asked.isPresent() && asked.get().compareTo(MAX_ASKED_WAIT) > 0) {
                throw unavailable(answer + ", and asked to wait " + asked.get().toSeconds() + " s");
            }
            if (!(throttled || call.repeatable()) || !asked.map(backoff::pause).orElseGet(backoff::pause)) {
                throw unavailable(answer);
            }
        }
    }

    /** The body of a reply that must be JSON. */
    public JsonNode json(RestReply reply) {
        if (!reply.json().isContainerNode()) {
            throw new SyncException(
                    ErrorCode.DESTINATION_REFUSED,
                    subject() + " answered HTTP " + reply.status() + " with something other than JSON.",
                    "Check the address, and any proxy on the way to it.");
        }
        return reply.json();
    }

    /** The {@link RestCall#target} of a link that the service gave, which must not lead away from it. */
    public String targetOf(String link) {
        HttpUrl origin = service.origin();
        HttpUrl url = origin.resolve(link);
        if (url == null
                || url.isHttps() != origin.isHttps()
                || !url.host().equals(origin.host())
                || url.port() != origin.port()) {
            throw new SyncException(
                    ErrorCode.DESTINATION_REFUSED,
                    subject() + " gave a link to another address, where the credentials may not go.",
                    "Use the service's own address in the config.");
        }
        return url.encodedPath() + (url.encodedQuery() == null ? "" : "?" + url.encodedQuery());
    }

    /** The service's words, fit for a message: one short line without any token that was sent. */
    public String quote(String text) {
        String safe = text;
        for (String token : tokensSent) {
            safe = safe.replace(token, "***");
        }
        String line = safe.replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
        return "(" + Comments.cut(line, MAX_QUOTED, String::length) + ")";
    }

    @Override
    public void close() {
        http.connectionPool().evictAll();
    }

    private RestReply exchange(RestCall call, Optional<Secret> token) throws IOException {
        SyncException.throwIfInterrupted();
        RequestBody body = call.body();
        Request.Builder request = new Request.Builder()
                .url(service.origin() + targetOf(call.target()).substring(1))
                .header("User-Agent", "SPSync")
                .method(call.method(), body == null || call.repeatable() ? body : once(body));
        call.headers().forEach(request::header);
        token.ifPresent(secret -> sign(request, secret.reveal()));
        long started = System.nanoTime();
        try (Response response = http.newCall(request.build()).execute()) {
            Verbose.request("http", call.method() + " " + subject(), response.code(), started);
            BufferedSource source = response.body().source();
            if (source.request(service.maxReplyBytes() + 1)) {
                throw new SyncException(
                        ErrorCode.DESTINATION_REFUSED,
                        subject() + " sent a reply of more than " + service.maxReplyBytes() + " bytes.",
                        "Check the address. If it is right, leave the list's largest columns out.");
            }
            return new RestReply(response.code(), response.headers(), source.readByteArray());
        } catch (IOException broken) {
            Verbose.unanswered("http", call.method() + " " + subject(), broken, started);
            throw broken;
        }
    }

    private void sign(Request.Builder request, String token) {
        if (token.isEmpty() || token.chars().anyMatch(c -> c < ' ' || c > '~')) {
            throw SyncException.config(
                    "The key or token for " + service.name()
                            + " is empty, or holds a line break or a character beyond ASCII.",
                    "Copy it again.");
        }
        tokensSent.add(token);
        RestService.Login login = service.login().orElseThrow();
        request.header(login.header(), login.prefix() + token);
    }

    private void pauseAfter(IOException broken, RestCall call, Backoff backoff) {
        SyncException.throwIfInterrupted();
        NetworkRefusal.throwIfIn(broken, ErrorCode.DESTINATION_REFUSED);
        boolean neverSent = broken instanceof ConnectException || broken instanceof UnknownHostException;
        if (!(neverSent || call.repeatable()) || !backoff.pause()) {
            throw unavailable("did not answer (" + Network.describe(broken) + ")");
        }
    }

    private SyncException unavailable(String what) {
        return new SyncException(
                ErrorCode.DESTINATION_UNAVAILABLE,
                subject() + " " + what + ".",
                "Check the address and the network, then run again.");
    }

    private String subject() {
        return service.name() + " at " + service.origin().host();
    }

    /** Keeps OkHttp from sending it again by itself when a connection breaks. */
    private static RequestBody once(RequestBody body) {
        return new RequestBody() {
            @Override
            public @Nullable MediaType contentType() {
                return body.contentType();
            }

            @Override
            public long contentLength() throws IOException {
                return body.contentLength();
            }

            @Override
            public void writeTo(BufferedSink sink) throws IOException {
                body.writeTo(sink);
            }

            @Override
            public boolean isOneShot() {
                return true;
            }
        };
    }
}

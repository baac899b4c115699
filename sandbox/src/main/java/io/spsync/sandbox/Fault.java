package io.spsync.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Something that goes wrong with one request; {@link Faults} says with which. On a batch part, an error is that
 * part's, and a broken connection or body is the whole batch's. A fault that rewrites a page leaves other replies alone.
 */
public final class Fault {
    /** The request that a fault strikes, its faultless reply, and a way to revoke its bearer token. */
    record Target(RouteCall call, Supplier<Reply> normal, Runnable revokeToken) {}

    /** Every code that an expired cursor is known to come with. */
    public static final List<String> GONE_CODES = List.of(
            "resyncRequired",
            "resyncChangesApplyDifferences",
            "resyncChangesUploadDifferences",
            "syncStateNotFound",
            "syncStateInvalid");

    private final String name;
    private final Function<Target, Reply> effect;

    private Fault(String name, Function<Target, Reply> effect) {
        this.name = name;
        this.effect = effect;
    }

    Reply apply(Target target) {
        return effect.apply(target);
    }

    /** Any status, in Graph's error shape. */
    public static Fault error(int status, String code) {
        return error(status, code, "The sandbox was told to fail this request");
    }

    public static Fault error(int status, String code, String message) {
        return new Fault(status + " " + code, target -> new GraphError(status, code, message).reply(target.call()));
    }

    /** 429 with no Retry-After. */
    public static Fault throttled() {
        return new Fault("429", target -> GraphError.throttled(429).reply(target.call()));
    }

    /** 503 with no Retry-After. */
    public static Fault unavailable() {
        return new Fault("503", target -> GraphError.throttled(503).reply(target.call()));
    }

    /** This fault with a Retry-After header. */
    public Fault retryAfter(int seconds) {
        return withHeader("Retry-After", Integer.toString(seconds));
    }

    public Fault withHeader(String header, String value) {
        return new Fault(
                name + ", " + header + ": " + value, target -> apply(target).withHeader(header, value));
    }

    /** A gateway's page in place of JSON. */
    public static Fault html(int status) {
        return new Fault(
                status + " as HTML",
                target -> Reply.of(
                        status, "text/html", "<html><body><h1>Service error</h1></body></html>".getBytes(UTF_8)));
    }

    public static Fault emptyBody(int status) {
        return new Fault(status + " with no body", target -> Reply.of(status, "text/plain", new byte[0]));
    }

    /** 401 for this request only, so the same token works again. */
    public static Fault tokenRejected() {
        return new Fault("token rejected", target -> GraphError.badToken().reply(target.call()));
    }

    /** 401 for this request and every later one with the same token. */
    public static Fault tokenExpired() {
        return new Fault("token expired", target -> {
            target.revokeToken().run();
            return GraphError.badToken().reply(target.call());
        });
    }

    /** 410 with a Location header; see {@link #GONE_CODES}. */
    public static Fault gone(String code) {
        return new Fault("410 " + code, target -> GraphError.gone(code).reply(target.call()));
    }

    /** The connection closes before any reply. */
    public static Fault connectionReset() {
        return delivery(Reply.Delivery.RESET, 0);
    }

    /** The connection closes half-way through the body. */
    public static Fault cutOff() {
        return delivery(Reply.Delivery.CUT_OFF, 0);
    }

    /** A complete HTTP reply that holds half of the JSON. */
    public static Fault truncatedJson() {
        return delivery(Reply.Delivery.TRUNCATED, 0);
    }

    /** Half of the body, then silence for this long, then the rest. */
    public static Fault stalled(Duration silence) {
        return delivery(Reply.Delivery.STALLED, silence.toMillis());
    }

    /** The usual reply with one more property, a string of this many bytes, streamed. */
    public static Fault hugeBody(long bytes) {
        return delivery(Reply.Delivery.PADDED, bytes);
    }

    /** A page whose only row holds arrays nested this deep. */
    public static Fault nestedBody(int depth) {
        String body =
                "{\"value\":[{\"id\":\"1\",\"fields\":{\"Title\":" + "[".repeat(depth) + "]".repeat(depth) + "}}]}";
        return new Fault(
                "nested " + depth + " deep", target -> Reply.of(200, "application/json", body.getBytes(UTF_8)));
    }

    /** The usual reply with its text edited, for shapes that no switch gives. */
    public static Fault rewritten(UnaryOperator<String> edit) {
        return new Fault("rewritten", target -> {
            Reply normal = target.normal().get();
            String body = edit.apply(new String(normal.body().get(), UTF_8));
            return Reply.of(normal.status(), "application/json", body.getBytes(UTF_8));
        });
    }

    /** The page keeps its link, but an error object stands in place of its last row. */
    public static Fault embeddedError() {
        return page("embedded error", (call, page) -> {
            ArrayNode rows = page.withArrayProperty("value");
            rows.remove(rows.size() - 1);
            rows.addObject()
                    .putObject("error")
                    .put("code", "InternalServerError")
                    .put("message", "An error occurred");
        });
    }

    /** The page's nextLink is the URL just asked for. */
    public static Fault linkToItself() {
        return page(
                "link to itself",
                (call, page) -> relink(page, call.root() + call.request().url()));
    }

    /** The page's nextLink is new but leads to the same rows. Scripted with {@code always}, paging never ends. */
    public static Fault endlessLinks() {
        return page("endless links", (call, page) -> relink(page, samePageAgain(call)));
    }

    /** No rows, and a new nextLink to the rows that were due. */
    public static Fault emptyPage() {
        return page("empty page", (call, page) -> {
            page.putArray("value");
            relink(page, samePageAgain(call));
        });
    }

    /** The page's nextLink points to another origin, such as that of a second server on loopback. */
    public static Fault linkToOrigin(String origin) {
        return page(
                "link to " + origin,
                (call, page) -> relink(
                        page, origin + SandboxServer.VERSION + call.request().url()));
    }

    private static Fault delivery(Reply.Delivery how, long amount) {
        return new Fault(how.name(), target -> target.normal().get().delivered(how, amount));
    }

    private static Fault page(String name, BiConsumer<RouteCall, ObjectNode> rewrite) {
        return new Fault(name, target -> {
            Reply normal = target.normal().get();
            if (normal.status() == 200
                    && WireJson.parse(normal.body().get()) instanceof ObjectNode page
                    && page.has("value")) {
                rewrite.accept(target.call(), page);
                return Reply.ok(page);
            }
            return normal;
        });
    }

    private static String samePageAgain(RouteCall call) {
        return call.link(Query.NONCE, Long.toString(call.request().number()));
    }

    private static void relink(ObjectNode page, String nextLink) {
        JsonNode rows = page.remove("value");
        page.remove("@odata.deltaLink");
        page.put("@odata.nextLink", nextLink).set("value", rows);
    }

    @Override
    public String toString() {
        return name;
    }
}

package io.spsync.sandbox;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One tenant's time behind the server: takes each request through hook, sign-in, quota, faults, routing and log. */
final class TenantService {
    final Tenant tenant;
    final Faults faults = new Faults();
    final RequestLog log = new RequestLog();
    volatile Consumer<Request> hook = request -> {};
    volatile Predicate<String> acceptedTokens = token -> token.startsWith(SandboxServer.TOKEN);
    volatile Duration latency = Duration.ZERO;
    volatile @Nullable Quota quota;

    private final String root;
    private final AtomicLong requests = new AtomicLong();
    private final Set<String> expiredTokens = ConcurrentHashMap.newKeySet();
    private final CountDownLatch ended = new CountDownLatch(1);

    TenantService(Tenant tenant, String root) {
        this.tenant = tenant;
        this.root = root;
    }

    Reply answer(String method, String url, String token, String userAgent, byte[] body) {
        return answer(new Request(requests.incrementAndGet(), method, url, false, userAgent), token, body);
    }

    private Reply answer(Request request, String token, byte[] body) {
        var call = new RouteCall(tenant, root, request);
        Reply reply;
        try {
            hook.accept(request);
            boolean signedIn = request.batchPart()
                    || (!token.isEmpty() && acceptedTokens.test(token) && !expiredTokens.contains(token));
            reply = signedIn
                    ? metered(call, token, body)
                    : GraphError.badToken().reply(call);
        } catch (RuntimeException | AssertionError e) {
            // A test's own hook or formula failed. Say so, or it would pass for a dropped connection.
            reply = new GraphError(500, "sandboxFailure", e.toString()).reply(call);
        }
        log.add(request, reply.status());
        return request.batchPart() ? reply : reply.withHeader("request-id", call.requestId());
    }

    private Reply metered(RouteCall call, String token, byte[] body) {
        Quota limit = quota;
        Quota.Verdict verdict =
                limit == null ? Quota.Verdict.FREE : limit.charge(call.request().units());
        Supplier<Reply> normal = () -> faultless(call, token, body);
        Reply reply = verdict.refused()
                ? GraphError.throttled(429).reply(call)
                : faults.pick(call.request())
                        .map(fault -> fault.apply(new Fault.Target(call, normal, () -> expiredTokens.add(token))))
                        .orElseGet(normal);
        for (var header : verdict.headers().entrySet()) {
            reply = reply.withHeader(header.getKey(), header.getValue());
        }
        return reply;
    }

    private Reply faultless(RouteCall call, String token, byte[] body) {
        Request request = call.request();
        try {
            if (request.method().equals("GET")) {
                return tenant.locked(() -> Router.route(call));
            } else if (request.method().equals("POST") && request.isBatch() && !request.batchPart()) {
                return BatchRoute.answer(
                        call,
                        body,
                        (method, url) -> answer(
                                new Request(requests.incrementAndGet(), method, url, true, request.userAgent()),
                                token,
                                new byte[0]));
            }
            throw new GraphError(405, "notAllowed", "Only GET and POST /$batch are served");
        } catch (GraphError e) {
            return e.reply(call);
        }
    }

    /** Waits, but not past the end of this tenant's time. */
    void pause(Duration duration) throws InterruptedException {
        if (!duration.isZero() && ended.await(duration.toNanos(), TimeUnit.NANOSECONDS)) {
            throw new InterruptedException("The tenant is no longer served");
        }
    }

    void end() {
        ended.countDown();
    }
}

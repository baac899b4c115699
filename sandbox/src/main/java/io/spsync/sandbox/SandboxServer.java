package io.spsync.sandbox;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Serves a {@link Tenant} on 127.0.0.1 as Microsoft Graph would. */
public final class SandboxServer implements AutoCloseable {
    /** Accepted by default, as is any bearer token that starts with it. */
    public static final String TOKEN = "sandbox-token";

    static final String VERSION = "/v1.0";
    /** A request for the beta keeps this prefix in its path. */
    static final String BETA = "/beta";

    static {
        // Read once, when the JVM's first HttpServer starts. Without it each small reply waits 40 ms for an ACK.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer http;
    private final ExecutorService workers = Executors.newCachedThreadPool(task -> {
        var thread = new Thread(task, "sandbox");
        thread.setDaemon(true);
        return thread;
    });
    private volatile TenantService service;

    private SandboxServer(Tenant tenant, HttpServer http) {
        this.http = http;
        service = new TenantService(tenant, graphUrl());
    }

    /** On a free port. */
    public static SandboxServer start(Tenant tenant) {
        return start(tenant, 0);
    }

    public static SandboxServer start(Tenant tenant, int port) {
        try {
            var address = new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port);
            var server = new SandboxServer(tenant, HttpServer.create(address, 256));
            server.http.createContext(VERSION + "/", exchange -> HttpTransport.exchange(server.service, exchange));
            server.http.createContext(BETA + "/", exchange -> HttpTransport.exchange(server.service, exchange));
            server.http.setExecutor(server.workers);
            server.http.start();
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot listen on 127.0.0.1:" + port + ": " + e.getMessage(), e);
        }
    }

    /** Such as {@code http://127.0.0.1:49152}. */
    public String origin() {
        return "http://127.0.0.1:" + http.getAddress().getPort();
    }

    /** The origin with {@code /v1.0}: the value for {@code graph_url}. */
    public String graphUrl() {
        return origin() + VERSION;
    }

    public Tenant tenant() {
        return service.tenant;
    }

    /** Swaps the tenant, and starts afresh: no faults, hook, latency, quota, expired tokens or log. */
    public synchronized void serve(Tenant tenant) {
        TenantService old = service;
        service = new TenantService(tenant, graphUrl());
        old.end();
    }

    public Faults faults() {
        return service.faults;
    }

    public RequestLog log() {
        return service.log;
    }

    /** Runs before each request and batch part, outside the tenant's lock, possibly on several threads at once. */
    public SandboxServer beforeRequest(Consumer<Request> hook) {
        service.hook = hook;
        return this;
    }

    public SandboxServer acceptTokens(Predicate<String> accepted) {
        service.acceptedTokens = accepted;
        return this;
    }

    /** Real time that each HTTP request waits. Requests wait side by side. */
    public SandboxServer latency(Duration each) {
        service.latency = each;
        return this;
    }

    /** Answers 429 past this many resource units in a minute of the given clock. The smallest tenant has 1,250. */
    public SandboxServer enforceQuota(int unitsPerMinute, InstantSource clock) {
        service.quota = new Quota(unitsPerMinute, clock);
        return this;
    }

    /**
     * The body that a GET would bring, with links under {@code linkRoot}, bypassing HTTP, faults and the log. A
     * benchmark prepares its pages with this.
     *
     * @param url relative to the version root
     */
    public static byte[] render(Tenant tenant, String linkRoot, String url) {
        var call = new RouteCall(tenant, linkRoot, new Request(0, "GET", url, false, ""));
        try {
            return tenant.locked(() -> Router.route(call)).body().get();
        } catch (GraphError e) {
            throw new IllegalArgumentException("Graph refuses " + url + ": " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        service.end();
        http.stop(0);
        workers.shutdownNow();
    }
}

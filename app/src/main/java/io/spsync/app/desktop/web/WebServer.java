package io.spsync.app.desktop.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.spsync.core.SyncException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Serves the routes on 127.0.0.1, to those whom the guard admits. */
public final class WebServer implements AutoCloseable {
    private static final int MAX_FORM_BYTES = 2 << 20;
    private static final Map<String, String> POLICY = Map.of(
            "Content-Security-Policy",
                    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
                            + "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
            "Referrer-Policy", "same-origin",
            "X-Content-Type-Options", "nosniff",
            "Cross-Origin-Resource-Policy", "same-origin",
            "Cache-Control", "no-store");

    private final HttpServer http;
    private final Guard guard;
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "spsync-web");
        thread.setDaemon(true);
        return thread;
    });

    /** @param port 0 for any that is free */
    public WebServer(int port, Routes routes, Consumer<Throwable> trace) {
        // Read when the first server is made. Without it, each reply waits 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            http = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
        } catch (IOException e) {
            throw SyncException.config(
                    "The app cannot listen on port " + port + ".",
                    "Choose another with --port, or leave that out to take any free one.",
                    e);
        }
        guard = new Guard(http.getAddress().getPort());
        http.createContext("/", exchange -> {
            try (exchange) {
                send(exchange, answer(exchange, routes, trace));
            }
        });
        http.setExecutor(threads);
        http.start();
    }

    public URI link() {
        return URI.create("http://127.0.0.1:" + http.getAddress().getPort() + guard.root());
    }

    public URI oneTimeLink() {
        return link().resolve(guard.ticket());
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdownNow();
    }

    private Response answer(HttpExchange exchange, Routes routes, Consumer<Throwable> trace) throws IOException {
        URI uri = exchange.getRequestURI();
        String method = exchange.getRequestMethod();
        if (guard.redeems(method, uri.getRawPath(), exchange.getRequestHeaders())) {
            return Response.redirect(guard.root());
        }
        if (!guard.admits(method, uri.getRawPath(), exchange.getRequestHeaders())) {
            return refusal(403, "Open the link that the app printed when it started. It is a new one at each start.");
        }
        byte[] form = exchange.getRequestBody().readNBytes(MAX_FORM_BYTES + 1);
        if (form.length > MAX_FORM_BYTES) {
            return refusal(413, "The form is larger than 2 MB.");
        }
        PageRequest request;
        try {
            request = PageRequest.parse(Objects.toString(uri.getRawQuery(), "") + "&" + new String(form, UTF_8));
        } catch (IllegalArgumentException malformed) {
            return refusal(400, "The form is not encoded as a browser would.");
        }
        try {
            return routes.answer(method, uri.getRawPath().substring(guard.root().length()), request);
        } catch (RuntimeException failure) {
            trace.accept(failure);
            Problem problem = Problem.of(failure);
            return Response.page("failure", problem)
                    .withStatus(
                            switch (problem.code()) {
                                case NOT_FOUND -> 404;
                                case STATE_CONFLICT -> 409;
                                default -> 500;
                            });
        }
    }

    private static Response refusal(int status, String text) {
        return Response.text("text/plain", text + "\n").withStatus(status);
    }

    private static void send(HttpExchange exchange, Response response) throws IOException {
        POLICY.forEach(exchange.getResponseHeaders()::set);
        response.headers().forEach(exchange.getResponseHeaders()::set);
        try (InputStream body = response.body().get()) {
            exchange.sendResponseHeaders(response.status(), response.length() == 0 ? -1 : response.length());
            body.transferTo(exchange.getResponseBody());
        }
    }
}

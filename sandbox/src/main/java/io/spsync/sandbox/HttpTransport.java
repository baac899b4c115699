package io.spsync.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;

/** Carries requests from the socket to the service, and replies back: chunked, gzipped on request, or broken. */
final class HttpTransport {
    private static final int MAX_REQUEST_BYTES = 1 << 20;
    private static final int BUFFER_BYTES = 1 << 16;

    private HttpTransport() {}

    /** Throwing makes the JDK's server drop the connection, which is how faults break one. */
    static void exchange(TenantService service, HttpExchange exchange) throws IOException {
        try {
            service.pause(service.latency);
            send(service, exchange, answer(service, exchange));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(e);
        }
    }

    private static Reply answer(TenantService service, HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MAX_REQUEST_BYTES);
        URI uri = exchange.getRequestURI();
        String path = uri.getRawPath();
        String url = (path.startsWith(SandboxServer.BETA) ? path : path.substring(SandboxServer.VERSION.length()))
                + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery());
        String authorization = header(exchange, "Authorization");
        String token = authorization.startsWith("Bearer ") ? authorization.substring("Bearer ".length()) : "";
        // Graph reads a body only if it is declared to be JSON.
        boolean json = header(exchange, "Content-Type").startsWith("application/json");
        return service.answer(
                exchange.getRequestMethod(), url, token, header(exchange, "User-Agent"), json ? body : new byte[0]);
    }

    private static void send(TenantService service, HttpExchange exchange, Reply reply)
            throws IOException, InterruptedException {
        if (reply.delivery() == Reply.Delivery.RESET) {
            throw new IOException("Scripted connection reset");
        }
        byte[] body = reply.body().get();
        reply.headers().forEach(exchange.getResponseHeaders()::set);
        if (body.length == 0) {
            exchange.sendResponseHeaders(reply.status(), -1);
            exchange.close();
            return;
        }
        boolean gzip = header(exchange, "Accept-Encoding").contains("gzip");
        if (gzip) {
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
        }
        exchange.sendResponseHeaders(reply.status(), 0);
        OutputStream out = gzip ? new QuickGzip(exchange.getResponseBody()) : exchange.getResponseBody();
        int half = body.length / 2;
        switch (reply.delivery()) {
            case WHOLE, RESET -> out.write(body);
            case TRUNCATED -> out.write(body, 0, half);
            case PADDED -> pad(out, body, reply.amount());
            case CUT_OFF, STALLED -> {
                out.write(body, 0, half);
                out.flush();
                if (reply.delivery() == Reply.Delivery.CUT_OFF) {
                    throw new IOException("Scripted cut-off");
                }
                service.pause(Duration.ofMillis(reply.amount()));
                out.write(body, half, body.length - half);
            }
        }
        out.close();
    }

    private static void pad(OutputStream out, byte[] object, long bytes) throws IOException {
        byte[] filler = "x".repeat(BUFFER_BYTES).getBytes(UTF_8);
        out.write("{\"padding\":\"".getBytes(UTF_8));
        for (long left = bytes; left > 0; left -= filler.length) {
            out.write(filler, 0, (int) Math.min(left, filler.length));
        }
        out.write("\",".getBytes(UTF_8));
        out.write(object, 1, object.length - 1);
    }

    private static String header(HttpExchange exchange, String name) {
        return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
    }

    /** The JDK offers no other way to choose the level. */
    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES / 8, true);
            def.setLevel(1);
        }
    }
}

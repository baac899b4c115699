package io.spsync.app.desktop.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Keeps out other users of this computer and other sites in the browser. The token is the first part of every path,
 * since a cookie would be sent to every other port of the host too.
 */
final class Guard {
    private final String root = secretPath();
    private final String ticket = secretPath();
    private final AtomicBoolean redeemed = new AtomicBoolean();
    private final Set<String> hosts;

    Guard(int port) {
        String suffix = port == 80 ? "" : ":" + port;
        this.hosts = Set.of("127.0.0.1" + suffix, "localhost" + suffix);
    }

    String root() {
        return root;
    }

    /** A path that leads to the root once. It may stand in a browser's command line, which other users can read. */
    String ticket() {
        return ticket;
    }

    boolean redeems(String method, String path, Headers headers) {
        return admits(ticket, method, path, headers) && !redeemed.getAndSet(true);
    }

    boolean admits(String method, String path, Headers headers) {
        return admits(root, method, path, headers);
    }

    private static String secretPath() {
        byte[] token = new byte[16];
        new SecureRandom().nextBytes(token);
        return "/" + HexFormat.of().formatHex(token) + "/";
    }

    private boolean admits(String secret, String method, String path, Headers headers) {
        String host = headers.getFirst("Host");
        String origin = headers.getFirst("Origin");
        return host != null
                && hosts.contains(host.toLowerCase(Locale.ROOT))
                && (origin == null ? method.equals("GET") : origin.equalsIgnoreCase("http://" + host))
                && path.length() >= secret.length()
                && MessageDigest.isEqual(
                        secret.getBytes(UTF_8),
                        path.substring(0, secret.length()).getBytes(UTF_8));
    }
}

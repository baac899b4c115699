package io.spsync.core.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.spsync.core.Due;
import io.spsync.core.Timekeeper;
import io.spsync.core.Verbose;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks a proxy for a tunnel before a client does. The clients hide why a proxy refused, and Java's sends a wrong password
 * twenty times, which would lock a company account. Here it is sent once, whatever the number of clients and threads.
 */
final class ProxyCheck {
    /** How long an answer is reused. */
    static final Duration VALID = Duration.ofMinutes(5);

    private static final int TIMEOUT_MILLIS = 15_000;
    private static final int MAX_HEAD_BYTES = 32 << 10;
    private static final Pattern STATUS = Pattern.compile("HTTP/1\\.[01] ([0-9]{3})");

    private final Timekeeper time;

    /** By proxy for a refused login, and by proxy and target for the rest. */
    private final Map<String, Answer> answers = new HashMap<>();

    private record Answer(Instant until, @Nullable NetworkRefusal refusal) {}

    ProxyCheck(Timekeeper time) {
        this.time = time;
    }

    static String name(InetSocketAddress proxy) {
        return proxy.getHostString() + ":" + proxy.getPort();
    }

    /** Fails with a {@link NetworkRefusal}, or with a {@link ConnectException} if the failure may be transient. */
    synchronized void require(InetSocketAddress proxy, Optional<String> authorization, String host, int port)
            throws IOException {
        String name = name(proxy);
        String target = host + ":" + port;
        String route = name + " " + target;
        Answer answer = recent(name).or(() -> recent(route)).orElse(null);
        if (answer == null) {
            long started = System.nanoTime();
            String head = connect(proxy, authorization, target);
            Matcher line = STATUS.matcher(head);
            if (!line.lookingAt()) {
                throw new NetworkRefusal(
                        name + " does not answer as an HTTP proxy does.", "Check the proxy's host and port.");
            }
            int status = Integer.parseInt(line.group(1));
            // The target may be a webhook's host, which is part of a secret.
            Verbose.request(
                    "proxy",
                    "CONNECT by " + name + (authorization.isPresent() ? " with" : " without") + " a password",
                    status,
                    started);
            if (status >= 500 || status == 408 || status == 429) {
                throw new Unavailable("the proxy " + name + " answered HTTP " + status + " for " + target);
            }
            NetworkRefusal refusal = status == 407
                    ? loginRefused(name, head, authorization.isPresent())
                    : status / 100 == 2 ? null : targetRefused(name, host, status);
            answer = new Answer(time.now().plus(VALID), refusal);
            answers.put(status == 407 ? name : route, answer);
        }
        if (answer.refusal() != null) {
            throw answer.refusal().copy();
        }
    }

    private Optional<Answer> recent(String key) {
        return Optional.ofNullable(answers.get(key)).filter(answer -> !Due.at(answer.until(), VALID, time.now()));
    }

    /** The head of the proxy's reply. */
    private static String connect(InetSocketAddress proxy, Optional<String> authorization, String target)
            throws Unavailable {
        String request = "CONNECT " + target + " HTTP/1.1\r\nHost: " + target + "\r\nUser-Agent: SPSync\r\n"
                + authorization
                        .map(value -> "Proxy-Authorization: " + value + "\r\n")
                        .orElse("")
                + "\r\n";
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            socket.connect(new InetSocketAddress(proxy.getHostString(), proxy.getPort()), TIMEOUT_MILLIS);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            InputStream in = socket.getInputStream();
            StringBuilder head = new StringBuilder();
            byte[] buffer = new byte[4096];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                head.append(new String(buffer, 0, count, ISO_8859_1));
                if (head.indexOf("\n\r\n") >= 0 || head.indexOf("\n\n") >= 0 || head.length() > MAX_HEAD_BYTES) {
                    break;
                }
            }
            if (head.isEmpty()) {
                throw new EOFException();
            }
            return head.toString().split("\n\r?\n", 2)[0];
        } catch (IOException failure) {
            throw new Unavailable(
                    "the proxy " + name(proxy) + " cannot be reached: " + NetworkFailures.describe(failure));
        }
    }

    private static NetworkRefusal loginRefused(String proxy, String head, boolean sentPassword) {
        if (!offers(head, "Basic")) {
            List<String> schemes = Stream.of("NTLM", "Negotiate", "Kerberos", "Digest")
                    .filter(scheme -> offers(head, scheme))
                    .map(scheme -> scheme.equals("Negotiate") ? "Kerberos" : scheme)
                    .distinct()
                    .toList();
            if (!schemes.isEmpty()) {
                return new NetworkRefusal(
                        "The proxy " + proxy + " wants a sign-in by " + String.join(" or ", schemes)
                                + ", which SPSync does not support.",
                        "Ask its admin to allow Basic authentication or to exempt the hosts that SPSync uses, or set"
                                + " HTTPS_PROXY to a local relay such as Px or Cntlm.");
            }
        }
        return new NetworkRefusal(
                "The proxy " + proxy
                        + (sentPassword
                                ? " refused the user and password in HTTPS_PROXY."
                                : " wants a user and a password."),
                "Set HTTPS_PROXY to http://USER:PASSWORD@" + proxy
                        + ", with both percent-encoded (%40 for @, %5C for a backslash).");
    }

    private static boolean offers(String head, String scheme) {
        return Pattern.compile("(?im)^Proxy-Authenticate:(.*,)? *" + scheme + "\\b")
                .matcher(head)
                .find();
    }

    private static NetworkRefusal targetRefused(String proxy, String host, int status) {
        return new NetworkRefusal(
                "The proxy " + proxy + " does not let SPSync reach " + host + " (HTTP " + status + ").",
                "Ask its admin to allow that host, or add the host to NO_PROXY if it is inside your network.");
    }

    /** Nothing was sent to the target, so any request may be tried again. */
    static final class Unavailable extends ConnectException {
        Unavailable(String message) {
            super(message);
        }
    }
}

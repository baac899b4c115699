package io.spsync.core.net;

import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.ProtocolException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Puts a connection's failure in plain words. */
final class NetworkFailures {
    private static final int MAX_CAUSES = 20;

    private record Wording(Class<? extends Throwable> type, String words) {}

    /** The most telling first, since clients wrap one failure in another. */
    private static final List<Wording> WORDINGS = List.of(
            new Wording(UnknownHostException.class, "the host's name was not found"),
            new Wording(UnresolvedAddressException.class, "the host's name was not found"),
            new Wording(NoRouteToHostException.class, "the network has no route to the host"),
            new Wording(InterruptedIOException.class, "the connection timed out"),
            new Wording(HttpTimeoutException.class, "the connection timed out"),
            new Wording(ConnectException.class, "nothing accepted the connection"),
            new Wording(SSLException.class, "the encrypted connection failed"),
            new Wording(ProtocolException.class, "the reply was malformed or cut short"));

    private NetworkFailures() {}

    static String describe(Throwable failure) {
        List<Throwable> causes = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .toList();
        return Stream.concat(
                        causes.stream()
                                .filter(ProxyCheck.Unavailable.class::isInstance)
                                .map(proxy -> String.valueOf(proxy.getMessage())),
                        WORDINGS.stream()
                                .filter(wording -> causes.stream().anyMatch(wording.type()::isInstance))
                                .map(Wording::words))
                .findFirst()
                .orElse("the connection was lost");
    }
}

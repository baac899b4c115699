package io.spsync.http;

import io.spsync.core.Credential;
import io.spsync.core.Due;
import io.spsync.core.Secret;
import io.spsync.core.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a token until shortly before it runs out. */
public final class ExpiringTokens implements Credential {
    private static final Duration MARGIN = Duration.ofMinutes(3);

    public record Token(Secret value, Instant expires) {}

    private final String identity;
    private final Supplier<Token> issuer;
    private final Timekeeper time;
    private @Nullable Token current;
    private Instant issued = Instant.MIN;

    public ExpiringTokens(String identity, Supplier<Token> issuer, Timekeeper time) {
        this.identity = identity;
        this.issuer = issuer;
        this.time = time;
    }

    @Override
    public synchronized Secret token() {
        if (current == null || time.now().plus(MARGIN).isAfter(current.expires()) || Due.isFuture(issued, time.now())) {
            current = issuer.get();
            issued = time.now();
        }
        return current.value();
    }

    @Override
    public synchronized Secret renew(Secret rejected) {
        if (current != null && current.value().equals(rejected)) {
            current = null;
        }
        return token();
    }

    @Override
    public String identity() {
        return identity;
    }
}

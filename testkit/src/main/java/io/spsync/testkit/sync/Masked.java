package io.spsync.testkit.sync;

import io.spsync.core.Secret;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** What the manual says a hash is, worked out with no product code. */
public final class Masked {
    public static final String KEY = "a key for tests, of 32 characters or more";

    private Masked() {}

    public static Optional<Secret> key() {
        return Optional.of(new Secret(KEY));
    }

    public static String hash(String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(KEY.getBytes(StandardCharsets.UTF_8), "HmacSHA256"));
            return HexFormat.of().formatHex(mac.doFinal(text.getBytes(StandardCharsets.UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}

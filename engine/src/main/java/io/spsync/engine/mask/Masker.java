package io.spsync.engine.mask;

import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.DataType;
import io.spsync.engine.ListSettings.Mask;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Masks values. It asks for the key only when it first makes a hash. Safe for many threads. */
public final class Masker {
    /** What {@code last4} puts in place of the rest, whatever its length. */
    static final String HIDDEN = "****";

    /** The one pseudonym of all erased people, whatever the key. */
    public static final UUID ERASED = withChecksum(0x8000L, 1L << 63);

    private static final int MIN_KEY_LENGTH = 32;
    private static final int SHOWN = 4;
    private static final String ALGORITHM = "HmacSHA256";

    /** No UTF-8 text has this byte, so nothing that starts with it shares a hash with a value. */
    private static final byte NOT_TEXT = (byte) 0xff;

    private final Supplier<Optional<Secret>> key;
    private final ThreadLocal<Mac> macs = ThreadLocal.withInitial(this::newMac);

    public Masker(Supplier<Optional<Secret>> key) {
        this.key = key;
    }

    /** Fails for a key that is too short to resist guessing. */
    public static void requireLongEnough(Secret key) {
        if (key.reveal().length() < MIN_KEY_LENGTH) {
            throw SyncException.config(
                    "mask_key is shorter than " + MIN_KEY_LENGTH + " characters.",
                    "Use a random one, such as the output of `openssl rand -hex 32`.");
        }
    }

    /**
     * The masked form of a value, for a column of this type. It is null where the mask leaves nothing, as of an id or a
     * coordinate.
     */
    public @Nullable Object apply(Mask mask, @Nullable Object value, DataType type) {
        if (value == null) {
            return null;
        }
        if (type == DataType.TEXT || type == DataType.SHORT_TEXT) {
            return text(mask, CanonicalText.of(value));
        }
        if (value instanceof UUID id) {
            return mask == Mask.HASH ? pseudonym(id) : null;
        }
        if (value instanceof Instant instant) {
            return start(mask, instant);
        }
        return value instanceof LocalDate day ? start(mask, day) : null;
    }

    /** An id that stands for another. It ends in a checksum, so that it can be told from a clear id without the key. */
    public UUID pseudonym(UUID id) {
        ByteBuffer hash = ByteBuffer.wrap(internal("id " + id));
        long high = (hash.getLong() & ~0xF000L) | 0x8000L;
        return withChecksum(high, (hash.getLong() & ~(3L << 62)) | (1L << 63));
    }

    public static boolean isPseudonym(UUID id) {
        return id.version() == 8 && id.equals(withChecksum(id.getMostSignificantBits(), id.getLeastSignificantBits()));
    }

    /** A name for a record of the state that must not show what it is about. */
    public String token(String subject) {
        return HexFormat.of().formatHex(internal("token " + subject), 0, Long.BYTES);
    }

    /** Tells this key from another. At 32 bits, it fits countless keys and so identifies none. */
    public String keyCheck() {
        return HexFormat.of().formatHex(internal("key check"), 0, Integer.BYTES);
    }

    private @Nullable String text(Mask mask, String text) {
        if (text.isEmpty()) {
            return null;
        }
        return switch (mask) {
            case HASH -> HexFormat.of().formatHex(macs.get().doFinal(text.getBytes(StandardCharsets.UTF_8)));
            case LAST4 ->
                text.codePointCount(0, text.length()) <= SHOWN
                        ? HIDDEN
                        : HIDDEN + text.substring(text.offsetByCodePoints(text.length(), -SHOWN));
            case YEAR, MONTH -> startOfText(mask, text);
        };
    }

    /** For a lookup that shows a date. */
    private static @Nullable String startOfText(Mask mask, String text) {
        try {
            return text.contains("T")
                    ? start(mask, Instant.parse(text)).toString()
                    : start(mask, LocalDate.parse(text)).toString();
        } catch (DateTimeException noDate) {
            return null;
        }
    }

    private static Instant start(Mask mask, Instant instant) {
        return start(mask, LocalDate.ofInstant(instant, ZoneOffset.UTC))
                .atStartOfDay(ZoneOffset.UTC)
                .toInstant();
    }

    private static LocalDate start(Mask mask, LocalDate day) {
        return mask == Mask.MONTH ? day.withDayOfMonth(1) : day.withDayOfYear(1);
    }

    private static UUID withChecksum(long high, long low) {
        long kept = low & 0xFFFF_FFFF_0000_0000L;
        return new UUID(high, kept | Integer.toUnsignedLong(Long.hashCode((high ^ kept) * 0x9E37_79B9_7F4A_7C15L)));
    }

    private byte[] internal(String text) {
        Mac mac = macs.get();
        mac.update(NOT_TEXT);
        return mac.doFinal(text.getBytes(StandardCharsets.UTF_8));
    }

    private Mac newMac() {
        Secret secret = key.get()
                .orElseThrow(() -> SyncException.config(
                        "A column is masked with a hash, but the config has no mask_key.",
                        "Add `mask_key: ${SPSYNC_MASK_KEY}`, and set that variable to a secret of at least "
                                + MIN_KEY_LENGTH + " characters."));
        requireLongEnough(secret);
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret.reveal().getBytes(StandardCharsets.UTF_8), ALGORITHM));
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java platform has " + ALGORITHM, e);
        }
    }
}

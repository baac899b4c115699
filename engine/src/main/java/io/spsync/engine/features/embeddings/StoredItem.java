package io.spsync.engine.features.embeddings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * An item's text beside what is stored of its embedding.
 *
 * @param text empty when the item is deleted or has none
 */
record StoredItem(
        int id, String text, boolean hasVector, @Nullable String hash) {
    private static final int HASH_BYTES = 16;

    /** Whether anything of an embedding is stored. */
    boolean isEmbedded() {
        return hasVector || hash != null;
    }

    boolean isCurrent(String model) {
        return text.isEmpty() ? !isEmbedded() : hasVector && hashFor(model).equals(hash);
    }

    String hashFor(String model) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest((model + "\n" + text).getBytes(UTF_8));
            return HexFormat.of().formatHex(digest, 0, HASH_BYTES);
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError(impossible);
        }
    }
}

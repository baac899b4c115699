package io.spsync.graph.items;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encrypts the texts of one temporary file with a key that only memory holds. They have yet to be masked, and a disk
 * keeps a deleted file's blocks. For one thread at a time.
 */
final class TempCipher {
    private static final int BLOCK = 16;
    /** A text's number, which makes its key stream its own, and whether it has one byte a character. */
    private static final int HEADER = Long.BYTES + 1;

    private final SecretKeySpec key;
    private final Cipher cipher;
    private long count;

    TempCipher() {
        byte[] random = new byte[BLOCK];
        new SecureRandom().nextBytes(random);
        key = new SecretKeySpec(random, "AES");
        try {
            cipher = Cipher.getInstance("AES/CTR/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java platform has AES", e);
        }
    }

    /** Not as UTF-8, which would lose a lone surrogate before it is reported. */
    byte[] encrypt(String text) {
        boolean latin1 = text.chars().allMatch(c -> c <= 0xff);
        ByteBuffer bytes = ByteBuffer.allocate(HEADER + text.length() * (latin1 ? 1 : 2));
        bytes.putLong(++count).put((byte) (latin1 ? 1 : 0));
        if (latin1) {
            bytes.put(text.getBytes(ISO_8859_1));
        } else {
            bytes.asCharBuffer().put(text);
        }
        byte[] stored = bytes.array();
        byte[] encrypted = apply(Cipher.ENCRYPT_MODE, stored);
        System.arraycopy(encrypted, 0, stored, HEADER, encrypted.length);
        return stored;
    }

    String decrypt(byte[] stored) {
        byte[] plain = apply(Cipher.DECRYPT_MODE, stored);
        return stored[Long.BYTES] == 1
                ? new String(plain, ISO_8859_1)
                : ByteBuffer.wrap(plain).asCharBuffer().toString();
    }

    private byte[] apply(int mode, byte[] stored) {
        byte[] counter = new byte[BLOCK];
        System.arraycopy(stored, 0, counter, 0, Long.BYTES);
        try {
            cipher.init(mode, key, new IvParameterSpec(counter));
            return cipher.doFinal(stored, HEADER, stored.length - HEADER);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("AES in counter mode takes any bytes", e);
        }
    }
}

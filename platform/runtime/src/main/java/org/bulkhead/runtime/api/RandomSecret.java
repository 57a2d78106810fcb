package org.bulkhead.runtime.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.stream.Collectors;

/** Secrets that cannot be guessed, so that a plain hash is enough to store them. */
public final class RandomSecret {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String UNAMBIGUOUS = "abcdefghjkmnpqrstuvwxyz23456789";

    private RandomSecret() {}

    public static byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    /** 256 bits, fit for a header, a cookie or a URL. */
    public static String token() {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes(32));
    }

    /** Groups of four characters for people to type, with nearly 20 bits in each. */
    public static String readable(int groups) {
        String letters = RANDOM.ints(4L * groups, 0, UNAMBIGUOUS.length())
                .mapToObj(index -> UNAMBIGUOUS.substring(index, index + 1))
                .collect(Collectors.joining());
        return String.join("-", Splitter.fixedLength(4).split(letters));
    }

    public static String hash(String secret) {
        return Hashing.sha256().hashString(secret, UTF_8).toString();
    }
}

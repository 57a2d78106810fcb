package org.bulkhead.isolation.portal.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.Base64;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.RandomSecret;

/** Argon2id hashes in the PHC string format, which carries the costs so that they can rise later. */
public final class Passwords {
    public static final int MIN_LENGTH = 8;
    public static final int MAX_LENGTH = 256;

    private static final int MEMORY_KIB = 19 * 1024;
    private static final int PASSES = 2;
    private static final int LEAST_MEMORY_KIB = 8;
    private static final Pattern HASH =
            Pattern.compile("\\$argon2id\\$v=19\\$m=(\\d+),t=(\\d+),p=1\\$([^$]+)\\$([^$]+)");
    /** The processors and the heap are also the controller's, and a rush of sign-ins must not take them. */
    private static final Semaphore AT_ONCE = new Semaphore(2, true);

    private Passwords() {}

    public static String checked(String place, String password) {
        if (password.length() < MIN_LENGTH || password.length() > MAX_LENGTH) {
            throw ApiException.invalid(place, "needs " + MIN_LENGTH + " to " + MAX_LENGTH + " characters");
        }
        return password;
    }

    public static boolean areSame(String one, String other) {
        return normalized(one).equals(normalized(other));
    }

    static String generate() {
        return RandomSecret.readable(4);
    }

    static String hash(String password) {
        return hash(password, MEMORY_KIB, PASSES);
    }

    /** A generated password has 79 random bits, so it needs no slow hash. */
    static String hashGenerated(String password) {
        return hash(password, LEAST_MEMORY_KIB, 1);
    }

    private static String hash(String password, int memoryKib, int passes) {
        byte[] salt = RandomSecret.bytes(16);
        Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
        return "$argon2id$v=19$m=" + memoryKib + ",t=" + passes + ",p=1$" + base64.encodeToString(salt) + "$"
                + base64.encodeToString(derive(password, salt, memoryKib, passes));
    }

    static boolean matches(String password, String hash) {
        Matcher parts = HASH.matcher(hash);
        if (!parts.matches()) {
            return false;
        }
        byte[] salt = Base64.getDecoder().decode(parts.group(3));
        byte[] derived = derive(password, salt, Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
        return MessageDigest.isEqual(derived, Base64.getDecoder().decode(parts.group(4)));
    }

    private static byte[] derive(String password, byte[] salt, int memoryKib, int passes) {
        AT_ONCE.acquireUninterruptibly();
        try {
            Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
            argon2.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                    .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                    .withMemoryAsKB(memoryKib)
                    .withIterations(passes)
                    .withParallelism(1)
                    .withSalt(salt)
                    .build());
            byte[] derived = new byte[32];
            argon2.generateBytes(normalized(password).getBytes(UTF_8), derived);
            return derived;
        } finally {
            AT_ONCE.release();
        }
    }

    /** Keyboards differ in how they compose an accented letter. */
    private static String normalized(String password) {
        return Normalizer.normalize(password, Normalizer.Form.NFKC);
    }
}

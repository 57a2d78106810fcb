package org.bulkhead.ops.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.BaseEncoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** Secrets that everyone knows. */
final class DefaultSecretCheck {
    private static final Map<String, String> STOCK_LOGINS = Map.of("onos", "rocks", "karaf", "karaf", "guest", "guest");
    private static final String STOCK_CLUSTER_SECRET = "INSECURE!";
    private static final String HASHED = "{CRYPT}";

    private DefaultSecretCheck() {}

    /** Reads Karaf's file rather than try to sign in, which could lock an account in a directory. */
    static Stream<DoctorFinding> passwords(Path usersFile) {
        Properties users = new Properties();
        try (InputStream in = Files.newInputStream(usersFile)) {
            users.load(in);
        } catch (IOException | IllegalArgumentException e) {
            return Stream.of(DoctorFinding.warning(
                    DoctorCheck.PASSWORDS,
                    usersFile,
                    "The file cannot be read, so no password was checked.",
                    "Make sure that onos, karaf and guest cannot sign in with their stock passwords."));
        }
        return STOCK_LOGINS.keySet().stream()
                .filter(user ->
                        matches(users.getProperty(user, "").split(",", 2)[0].strip(), STOCK_LOGINS.get(user)))
                .map(user -> DoctorFinding.problem(
                        DoctorCheck.PASSWORDS,
                        user,
                        "The account has the password that ONOS comes with.",
                        "Change the password or remove the account in " + usersFile + ", on every node."));
    }

    static Stream<DoctorFinding> clusterSecret(String secret) {
        if (secret != null && !secret.isBlank() && !secret.equals(STOCK_CLUSTER_SECRET)) {
            return Stream.empty();
        }
        return Stream.of(DoctorFinding.problem(
                DoctorCheck.CLUSTER_SECRET,
                "cluster.json",
                "The cluster has no secret of its own, so any device can forge ONOS's link probes.",
                "Give config/cluster.json the same long random clusterSecret on every node, and restart them."));
    }

    /** Karaf can store a password as an unsalted digest. */
    private static boolean matches(String stored, String password) {
        String digest = stored.replace(HASHED, "");
        return stored.equals(password)
                || Stream.of("MD5", "SHA-1", "SHA-256", "SHA-384", "SHA-512")
                        .map(algorithm -> digest(algorithm, password))
                        .anyMatch(bytes -> BaseEncoding.base16().encode(bytes).equalsIgnoreCase(digest)
                                || BaseEncoding.base64().encode(bytes).equals(digest));
    }

    private static byte[] digest(String algorithm, String password) {
        try {
            return MessageDigest.getInstance(algorithm).digest(password.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}

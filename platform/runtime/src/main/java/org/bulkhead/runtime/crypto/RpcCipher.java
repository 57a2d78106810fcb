package org.bulkhead.runtime.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.common.util.concurrent.RateLimiter;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.crypto.KeyAgreement;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.runtime.api.ApiException;

/**
 * Encrypts requests and replies between nodes.
 *
 * <p>Each run of a node has an X25519 key pair that is never stored, so a recording of the network stays unreadable.
 * The key for each direction also depends on the cluster's secret, so only a node that knows that is understood.
 *
 * <p>A request holds the sender's public key, the key that it has for the receiver, and the ciphertext. If it has none or an old one, the receiver replies with its key, and the request is sent again.
 */
@Slf4j
public final class RpcCipher {
    private static final byte ANSWER = 0;
    private static final byte OTHER_KEY = 1;
    private static final byte NOT_UNDERSTOOD = 2;
    private static final int MAX_KEYS = 1_000;

    private final byte[] secret;
    private final KeyPair pair;
    private final byte[] self;
    private final AtomicLong sent = new AtomicLong();
    private final RateLimiter logLimiter = RateLimiter.create(1.0 / 60);
    private final Map<String, byte[]> publicKeys = new ConcurrentHashMap<>();
    private final Map<ByteBuffer, byte[]> keys = CacheBuilder.newBuilder()
            .maximumSize(MAX_KEYS)
            .<ByteBuffer, byte[]>build()
            .asMap();

    public RpcCipher(String clusterSecret) {
        secret = ("bulkhead " + clusterSecret).getBytes(UTF_8);
        try {
            pair = KeyPairGenerator.getInstance("X25519").generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no X25519", e);
        }
        self = pair.getPublic().getEncoded();
    }

    public CompletableFuture<byte[]> ask(
            String node, byte[] request, Function<byte[], CompletableFuture<byte[]>> wire) {
        return ask(node, publicKeys.get(node), request, wire, true);
    }

    public byte[] answer(byte[] message, UnaryOperator<byte[]> handler) {
        int header = 2 * self.length;
        if (message.length < header || !Arrays.equals(message, self.length, header, self, 0, self.length)) {
            return Bytes.concat(new byte[] {OTHER_KEY}, self);
        }
        byte[] sender = Arrays.copyOf(message, self.length);
        byte[] encrypted = Arrays.copyOfRange(message, header, message.length);
        Optional<byte[]> request =
                key(sender, sender, self).flatMap(key -> AesGcm.decrypt(key, new byte[0], encrypted));
        if (request.isEmpty()) {
            if (logLimiter.tryAcquire()) {
                log.error("A message on the cluster's port is not from a node with this one's clusterSecret");
            }
            return new byte[] {NOT_UNDERSTOOD};
        }
        return Bytes.concat(new byte[] {ANSWER}, encrypt(sender, nonceOf(encrypted), handler.apply(request.get())));
    }

    private CompletableFuture<byte[]> ask(
            String node,
            byte[] other,
            byte[] request,
            Function<byte[], CompletableFuture<byte[]>> wire,
            boolean first) {
        byte[] encrypted = other == null ? new byte[0] : encrypt(other, new byte[0], request);
        return wire.apply(other == null ? self : Bytes.concat(self, other, encrypted))
                .thenCompose(reply -> {
                    byte[] rest = Arrays.copyOfRange(reply, 1, reply.length);
                    boolean isNew = !Arrays.equals(rest, other);
                    if (reply[0] == OTHER_KEY
                            && first
                            && isNew
                            && key(rest, self, rest).isPresent()) {
                        publicKeys.put(node, rest);
                        return ask(node, rest, request, wire, false);
                    }
                    return CompletableFuture.completedFuture(Optional.ofNullable(other)
                            .flatMap(known -> key(known, known, self))
                            .flatMap(key -> AesGcm.decrypt(key, nonceOf(encrypted), rest))
                            .orElseThrow(() -> ApiException.unavailable(
                                    "node " + node + " is not understood; all need the same clusterSecret")));
                });
    }

    private byte[] encrypt(byte[] other, byte[] context, byte[] plain) {
        byte[] nonce = ByteBuffer.allocate(AesGcm.NONCE_BYTES)
                .putLong(sent.incrementAndGet())
                .array();
        return AesGcm.encrypt(key(other, self, other).orElseThrow(), nonce, context, plain);
    }

    /** Empty if the other's is no public key. */
    private Optional<byte[]> key(byte[] other, byte[] from, byte[] to) {
        return Optional.ofNullable(keys.computeIfAbsent(ByteBuffer.wrap(Bytes.concat(from, to)), direction -> {
            try {
                KeyAgreement agreement = KeyAgreement.getInstance("X25519");
                agreement.init(pair.getPrivate());
                agreement.doPhase(KeyFactory.getInstance("X25519").generatePublic(new X509EncodedKeySpec(other)), true);
                return Hashing.hmacSha256(secret)
                        .hashBytes(Bytes.concat(agreement.generateSecret(), direction.array()))
                        .asBytes();
            } catch (GeneralSecurityException e) {
                return null;
            }
        }));
    }

    /** Ties a reply to its request. */
    private static byte[] nonceOf(byte[] encrypted) {
        return Arrays.copyOf(encrypted, AesGcm.NONCE_BYTES);
    }
}

package org.bulkhead.isolation.dot1x.radius;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.bulkhead.isolation.dot1x.radius.RadiusAttribute.MESSAGE_AUTHENTICATOR;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.onlab.packet.DeserializationException;
import org.onlab.packet.RADIUS;
import org.onlab.packet.RADIUSAttribute;

/** A RADIUS packet, with the signatures of RFCs 2865, 2866, 3579 and 5176. ONOS's class has the layout. */
public final class RadiusPacket {
    public static final int ACCESS_REQUEST = 1;
    public static final int ACCESS_ACCEPT = 2;
    public static final int ACCESS_REJECT = 3;
    public static final int ACCOUNTING_REQUEST = 4;
    public static final int ACCOUNTING_RESPONSE = 5;
    public static final int ACCESS_CHALLENGE = 11;
    public static final int DISCONNECT_REQUEST = 40;
    public static final int COA_REQUEST = 43;
    public static final int MAX_BYTES = RADIUS.RADIUS_MAX_LENGTH;
    public static final int MAX_VALUE_BYTES = RADIUS.MAX_ATTR_VALUE_LENGTH;

    static final int AUTHENTICATOR_BYTES = 16;

    private final RADIUS packet;

    /** The Message-Authenticator comes first, where it also guards the attributes behind it against a collision of MD5. */
    public RadiusPacket(int code, int identifier) {
        packet = new RADIUS((byte) code, (byte) identifier);
        // Implementations disagree on how an Accounting-Response's is computed.
        if (code != ACCOUNTING_RESPONSE) {
            add(MESSAGE_AUTHENTICATOR, new byte[AUTHENTICATOR_BYTES]);
        }
    }

    private RadiusPacket(RADIUS parsed) {
        packet = parsed;
    }

    public static Optional<RadiusPacket> parse(byte[] bytes) {
        try {
            RADIUS parsed = RADIUS.deserializer().deserialize(bytes, 0, bytes.length);
            // This fails unless the attributes end where the packet says that it does.
            parsed.serialize();
            return Optional.of(new RadiusPacket(parsed));
        } catch (DeserializationException
                | BufferUnderflowException
                | BufferOverflowException
                | NegativeArraySizeException e) {
            return Optional.empty();
        }
    }

    public int code() {
        return Byte.toUnsignedInt(packet.getCode());
    }

    public int identifier() {
        return Byte.toUnsignedInt(packet.getIdentifier());
    }

    public byte[] authenticator() {
        return packet.getAuthenticator().clone();
    }

    /** A long value goes into several attributes, as an EAP message must. */
    public RadiusPacket add(RadiusAttribute type, byte[] value) {
        for (int at = 0; at < value.length; at += MAX_VALUE_BYTES) {
            packet.setAttribute(
                    (byte) type.number, Arrays.copyOfRange(value, at, Math.min(value.length, at + MAX_VALUE_BYTES)));
        }
        return this;
    }

    public RadiusPacket add(RadiusAttribute type, String text) {
        return add(type, text.getBytes(UTF_8));
    }

    public RadiusPacket add(RadiusAttribute type, int number) {
        return add(type, Ints.toByteArray(number));
    }

    public List<byte[]> all(RadiusAttribute type) {
        return Lists.transform(packet.getAttributeList((byte) type.number), RADIUSAttribute::getValue);
    }

    public byte[] joined(RadiusAttribute type) {
        return Bytes.concat(all(type).toArray(byte[][]::new));
    }

    public Stream<String> texts(RadiusAttribute type) {
        return all(type).stream().map(value -> new String(value, UTF_8));
    }

    public Optional<String> text(RadiusAttribute type) {
        return texts(type).findFirst();
    }

    public Optional<Long> number(RadiusAttribute type) {
        return all(type).stream()
                .filter(value -> value.length == Integer.BYTES)
                .map(value -> Integer.toUnsignedLong(Ints.fromByteArray(value)))
                .findFirst();
    }

    /** With a password of at most 16 bytes, if there is one. */
    byte[] signAsAccessRequest(byte[] authenticator, Optional<String> password, String secret) {
        password.ifPresent(text -> {
            byte[] hidden = md5(secret.getBytes(UTF_8), authenticator);
            byte[] plain = text.getBytes(UTF_8);
            IntStream.range(0, plain.length).forEach(i -> hidden[i] ^= plain[i]);
            add(RadiusAttribute.USER_PASSWORD, hidden);
        });
        fillIn(authenticator, secret);
        return packet.serialize();
    }

    /** Signs a reply to the request that had this authenticator or, with zeros, a request other than for access. */
    public byte[] sign(byte[] requestAuthenticator, String secret) {
        fillIn(requestAuthenticator, secret);
        packet.setAuthenticator(md5(packet.serialize(), secret.getBytes(UTF_8)));
        return packet.serialize();
    }

    /** Whether {@link #sign} would have made this packet. */
    boolean isSigned(byte[] requestAuthenticator, String secret) {
        byte[] received = packet.serialize();
        return all(MESSAGE_AUTHENTICATOR).size() <= 1
                && MessageDigest.isEqual(received, parse(received).orElseThrow().sign(requestAuthenticator, secret));
    }

    private void fillIn(byte[] authenticator, String secret) {
        byte type = (byte) MESSAGE_AUTHENTICATOR.number;
        packet.setAuthenticator(authenticator);
        packet.updateAttribute(type, new byte[AUTHENTICATOR_BYTES]);
        packet.updateAttribute(
                type,
                Hashing.hmacMd5(secret.getBytes(UTF_8))
                        .hashBytes(packet.serialize())
                        .asBytes());
    }

    @SuppressWarnings("deprecation") // RADIUS has no other hash.
    private static byte[] md5(byte[] first, byte[] second) {
        return Hashing.md5().hashBytes(Bytes.concat(first, second)).asBytes();
    }
}

package org.bulkhead.net.api;

import com.google.common.primitives.Ints;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.onlab.packet.IpAddress;

/**
 * A map from IPv4 and IPv6 addresses, or their prefixes, for the packet path. ONOS's own hash gives the 65,536
 * addresses of a /16 some 8,000 values, and comparing its keys costs two more cache misses.
 */
public final class AddressMap<V> {
    /** The key is the prefix and its length, in one word. */
    private final LongKeyMap<V> ip4 = new LongKeyMap<>(1);

    /** The key is the length, and then the prefix's two halves. */
    private final LongKeyMap<V> ip6 = new LongKeyMap<>(3);

    /** Null if there is none. */
    public V get(IpAddress address) {
        return get(address, bits(address));
    }

    /** The value of the prefix of this length that the address is in, or null. */
    public V get(IpAddress address, int length) {
        return address.isIp4()
                ? ip4.get(word(address, length), 0, 0)
                : ip6.get(1 + length, half(address, 0, length), half(address, 1, length));
    }

    /** Null if there is none. The hash is the one that the value had when it was put. */
    public HashedValue<V> getHashed(IpAddress address) {
        int length = bits(address);
        return address.isIp4()
                ? ip4.getHashed(word(address, length), 0, 0)
                : ip6.getHashed(1 + length, half(address, 0, length), half(address, 1, length));
    }

    public void put(IpAddress address, V value) {
        put(address, bits(address), value);
    }

    public void put(IpAddress address, int length, V value) {
        set(address, length, Objects.requireNonNull(value));
    }

    public void remove(IpAddress address) {
        set(address, bits(address), null);
    }

    private void set(IpAddress address, int length, V value) {
        if (address.isIp4()) {
            ip4.set(word(address, length), 0, 0, value);
        } else {
            ip6.set(1 + length, half(address, 0, length), half(address, 1, length), value);
        }
    }

    /** A 1 in front of the prefix's bits tells how many they are. */
    private static long word(IpAddress address, int length) {
        long bits = Integer.toUnsignedLong(Ints.fromByteArray(address.toOctets()));
        return (1L << Integer.SIZE | bits) >>> Integer.SIZE - length;
    }

    private static long half(IpAddress address, int which, int length) {
        int kept = Math.min(Long.SIZE, length - which * Long.SIZE);
        return kept <= 0 ? 0 : ByteBuffer.wrap(address.toOctets()).getLong(which * Long.BYTES) >>> Long.SIZE - kept;
    }

    private static int bits(IpAddress address) {
        return address.isIp4() ? IpAddress.INET_BIT_LENGTH : IpAddress.INET6_BIT_LENGTH;
    }
}

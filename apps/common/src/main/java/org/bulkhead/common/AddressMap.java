package org.bulkhead.common;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Objects;
import org.onlab.packet.IpAddress;

/**
 * A map from IPv4 and IPv6 addresses, or their prefixes, for the packet path. ONOS's own hash gives the 65,536
 * addresses of a /16 some 8,000 values, and comparing its keys costs two more cache misses.
 */
public final class AddressMap<V> {
    /** A key is the two halves of the masked address, and a tag for its family and length. */
    private static final int KEY_LONGS = 3;

    private static final long GOLDEN = 0x9e3779b97f4a7c15L;
    private static final int IP6_TAGS = 64;

    private static final SecureRandom SALTS = new SecureRandom();

    /** Hosts choose their addresses, and must not be able to make them collide. */
    private final long salt = SALTS.nextLong();

    private long[] keys = new long[8 * KEY_LONGS];
    private Object[] values = new Object[8];
    private int size;

    /** Null if there is none. */
    public V get(IpAddress address) {
        return get(address, bits(address));
    }

    /** The value of the prefix of this length that the address is in, or null. */
    @SuppressWarnings("unchecked")
    public V get(IpAddress address, int length) {
        return (V) values[slot(address, length)];
    }

    public void put(IpAddress address, V value) {
        put(address, bits(address), value);
    }

    public void put(IpAddress address, int length, V value) {
        if (2 * size >= values.length) {
            grow();
        }
        byte[] octets = address.toOctets();
        store(half(octets, 0, length), half(octets, 1, length), tag(address, length), Objects.requireNonNull(value));
    }

    public void remove(IpAddress address) {
        int slot = slot(address, bits(address));
        if (values[slot] != null) {
            clear(slot);
            // Those that had to pass over the slot are entered anew, or the gap would hide them.
            for (slot = next(slot); values[slot] != null; slot = next(slot)) {
                Object value = values[slot];
                clear(slot);
                store(keys[slot * KEY_LONGS], keys[slot * KEY_LONGS + 1], keys[slot * KEY_LONGS + 2], value);
            }
        }
    }

    private int slot(IpAddress address, int length) {
        byte[] octets = address.toOctets();
        return slot(half(octets, 0, length), half(octets, 1, length), tag(address, length));
    }

    /** Where the key is, or would go. */
    private int slot(long high, long low, long tag) {
        int slot = (int) mix(mix(high ^ salt) + low + tag) & values.length - 1;
        while (values[slot] != null
                && (keys[slot * KEY_LONGS] != high
                        || keys[slot * KEY_LONGS + 1] != low
                        || keys[slot * KEY_LONGS + 2] != tag)) {
            slot = next(slot);
        }
        return slot;
    }

    private void store(long high, long low, long tag, Object value) {
        int slot = slot(high, low, tag);
        size += values[slot] == null ? 1 : 0;
        values[slot] = value;
        keys[slot * KEY_LONGS] = high;
        keys[slot * KEY_LONGS + 1] = low;
        keys[slot * KEY_LONGS + 2] = tag;
    }

    private void clear(int slot) {
        values[slot] = null;
        size--;
    }

    private void grow() {
        long[] oldKeys = keys;
        Object[] oldValues = values;
        keys = new long[2 * oldKeys.length];
        values = new Object[2 * oldValues.length];
        size = 0;
        for (int i = 0; i < oldValues.length; i++) {
            if (oldValues[i] != null) {
                store(oldKeys[i * KEY_LONGS], oldKeys[i * KEY_LONGS + 1], oldKeys[i * KEY_LONGS + 2], oldValues[i]);
            }
        }
    }

    private int next(int slot) {
        return slot + 1 & values.length - 1;
    }

    private static long half(byte[] octets, int which, int length) {
        int kept = Math.min(Long.SIZE, length - which * Long.SIZE);
        if (kept <= 0) {
            return 0;
        }
        ByteBuffer bytes = ByteBuffer.wrap(octets);
        long half = octets.length == Integer.BYTES
                ? (long) bytes.getInt(0) << Integer.SIZE
                : bytes.getLong(which * Long.BYTES);
        return half >>> Long.SIZE - kept;
    }

    private static long tag(IpAddress address, int length) {
        return length + (address.isIp4() ? 0 : IP6_TAGS);
    }

    private static int bits(IpAddress address) {
        return address.isIp4() ? IpAddress.INET_BIT_LENGTH : IpAddress.INET6_BIT_LENGTH;
    }

    private static long mix(long value) {
        long mixed = (value ^ value >>> Integer.SIZE) * GOLDEN;
        return mixed ^ mixed >>> Integer.SIZE;
    }
}

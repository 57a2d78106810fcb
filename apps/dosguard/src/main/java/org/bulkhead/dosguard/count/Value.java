package org.bulkhead.dosguard.count;

import java.nio.ByteBuffer;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** The value of a field. Only an IPv6 address is wide, and has a high half. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class Value {
    public final long high;
    public final long low;
    public final boolean wide;

    public static Value of(long number) {
        return new Value(0, number, false);
    }

    public static Value of(IpAddress address) {
        ByteBuffer octets = ByteBuffer.wrap(address.toOctets());
        return address.isIp4()
                ? of(Integer.toUnsignedLong(octets.getInt()))
                : new Value(octets.getLong(), octets.getLong(), true);
    }

    public IpAddress address() {
        if (!wide) {
            return IpAddress.valueOf((int) low);
        }
        byte[] octets = ByteBuffer.allocate(16).putLong(high).putLong(low).array();
        return IpAddress.valueOf(IpAddress.Version.INET6, octets);
    }

    public MacAddress mac() {
        return MacAddress.valueOf(low);
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Value)) {
            return false;
        }
        Value that = (Value) other;
        return high == that.high && low == that.low && wide == that.wide;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(high * 31 + low);
    }
}

package org.bulkhead.net.api;

import java.nio.ByteBuffer;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** The value of a field. Only an IPv6 address is wide, and has a high half. */
@RequiredArgsConstructor
@EqualsAndHashCode
public final class FieldValue {
    public final long high;
    public final long low;
    public final boolean wide;

    public static FieldValue of(long number) {
        return new FieldValue(0, number, false);
    }

    public static FieldValue of(IpAddress address) {
        ByteBuffer octets = ByteBuffer.wrap(address.toOctets());
        return address.isIp4()
                ? of(Integer.toUnsignedLong(octets.getInt()))
                : new FieldValue(octets.getLong(), octets.getLong(), true);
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
}

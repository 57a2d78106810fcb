package org.bulkhead.dosguard.analysis;

import java.nio.ByteBuffer;
import org.bulkhead.net.api.FieldValue;
import org.bulkhead.net.api.HeaderConstants;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** The first frame of a flow that is known only by its 5-tuple. */
public final class SyntheticFrame {
    private SyntheticFrame() {}

    /** The destination's MAC is {@link #macOf} its address. */
    public static byte[] of(long mac, int protocol, IpAddress source, int port, IpAddress target, int targetPort) {
        ByteBuffer frame = ByteBuffer.allocate(source.isIp4() ? 54 : 74);
        frame.put(MacAddress.valueOf(macOf(target)).toBytes())
                .put(MacAddress.valueOf(mac).toBytes());
        if (source.isIp4()) {
            frame.putShort((short) HeaderConstants.IPV4)
                    .putInt(0x4500_0028)
                    .putInt(0)
                    .putInt(64 << 24 | protocol << 16);
        } else {
            frame.putShort((short) HeaderConstants.IPV6).putInt(0x6000_0000).putInt(20 << 16 | protocol << 8 | 64);
        }
        frame.put(source.toOctets()).put(target.toOctets());
        return frame.putShort((short) port).putShort((short) targetPort).array();
    }

    /** A locally administered MAC that stands for an address. */
    public static long macOf(IpAddress address) {
        FieldValue value = FieldValue.of(address);
        long bits = value.wide ? (value.high * 31 + value.low) * 0x9e3779b97f4a7c15L >>> 24 : value.low;
        return 0x0200_0000_0000L | bits;
    }
}

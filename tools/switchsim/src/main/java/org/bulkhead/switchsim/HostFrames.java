package org.bulkhead.switchsim;

import java.nio.ByteBuffer;

/** The frames that simulated hosts send. Their checksums are left at zero, since no controller reads them. */
final class HostFrames {
    static final int TCP = 6;
    static final int SYN = 0x02;
    static final int ACK = 0x10;

    private static final short IPV4 = 0x0800;
    private static final short ARP = 0x0806;
    private static final long ARP_REQUEST = 0x0001_0800_0604_0001L;
    private static final int SHORTEST = 60;

    private HostFrames() {}

    static boolean isTcp(byte[] frame) {
        return frame.length >= 54 && ByteBuffer.wrap(frame).getShort(12) == IPV4 && frame[23] == TCP;
    }

    static int flags(byte[] segment) {
        return segment[47];
    }

    static byte[] segment(EmulatedHost from, int fromPort, EmulatedHost to, int toPort, int flags) {
        ByteBuffer frame = ethernet(to.mac, from.mac, IPV4);
        frame.putInt(0x4500_0028).putInt(0x4000).put((byte) 64).put((byte) TCP).putShort((short) 0);
        frame.putInt(from.address).putInt(to.address).putShort((short) fromPort).putShort((short) toPort);
        return frame.putLong(0)
                .put((byte) 0x50)
                .put((byte) flags)
                .putShort((short) 0x7fff)
                .array();
    }

    /** A gratuitous ARP. */
    static byte[] announcement(EmulatedHost host) {
        ByteBuffer frame = ethernet(-1, host.mac, ARP).putLong(ARP_REQUEST);
        return putMac(putMac(frame, host.mac).putInt(host.address), 0)
                .putInt(host.address)
                .array();
    }

    private static ByteBuffer ethernet(long to, long from, short type) {
        return putMac(putMac(ByteBuffer.allocate(SHORTEST), to), from).putShort(type);
    }

    private static ByteBuffer putMac(ByteBuffer frame, long mac) {
        return frame.putShort((short) (mac >> 32)).putInt((int) mac);
    }
}

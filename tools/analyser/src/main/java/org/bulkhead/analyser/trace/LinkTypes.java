package org.bulkhead.analyser.trace;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.bulkhead.runtime.api.ApiException;

/** Puts an Ethernet header in place of whichever a capture has. */
final class LinkTypes {
    private static final int BSD_LOOPBACK = 0;
    private static final int ETHERNET = 1;
    private static final int OPENBSD_LOOPBACK = 108;
    private static final int COOKED = 113;
    private static final int PPI = 192;
    private static final int COOKED_2 = 276;
    private static final Set<Integer> RAW = Set.of(12, 14, 101, 228, 229);
    private static final Set<Integer> FRAMED = Set.of(BSD_LOOPBACK, ETHERNET, OPENBSD_LOOPBACK, COOKED, PPI, COOKED_2);
    private static final Map<Integer, String> NAMES =
            Map.of(9, "PPP", 104, "Cisco HDLC", 105, "IEEE 802.11", 127, "802.11 with radiotap", 239, "NFLOG");

    private LinkTypes() {}

    static int require(int type) {
        if (!RAW.contains(type) && !FRAMED.contains(type)) {
            throw ApiException.invalid(
                    "link type " + type + (NAMES.containsKey(type) ? " (" + NAMES.get(type) + ")" : ""),
                    "not supported; the supported ones are Ethernet, raw IP, loopback, Linux cooked and PPI");
        }
        return type;
    }

    /** Null if the packet is too short for its link's header, or holds neither an EtherType nor IP. */
    static byte[] toEthernet(int type, byte[] data) {
        switch (type) {
            case ETHERNET:
                return data;
            case BSD_LOOPBACK:
            case OPENBSD_LOOPBACK:
                return ip(data, 4);
            case COOKED:
                return cooked(data, 16, 14, 6);
            case COOKED_2:
                return cooked(data, 20, 0, 12);
            case PPI:
                return ppi(data);
            default:
                return ip(data, 0);
        }
    }

    private static byte[] ip(byte[] data, int at) {
        int version = data.length > at ? data[at] >> 4 : 0;
        return version == 4 || version == 6 ? frame(data, at, (short) (version == 4 ? 0x0800 : 0x86dd)) : null;
    }

    private static byte[] cooked(byte[] data, int length, int typeAt, int macAt) {
        if (data.length < length) {
            return null;
        }
        byte[] frame = frame(data, length, ByteBuffer.wrap(data).getShort(typeAt));
        if (data[macAt - 1] == 6) {
            System.arraycopy(data, macAt, frame, 6, 6);
        }
        return frame;
    }

    private static byte[] ppi(byte[] data) {
        ByteBuffer header = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
        int length = data.length < 8 ? 0 : header.getShort(2);
        if (length < 8 || length > data.length || header.getInt(4) == PPI) {
            return null;
        }
        return toEthernet(require(header.getInt(4)), Arrays.copyOfRange(data, length, data.length));
    }

    private static byte[] frame(byte[] data, int at, short etherType) {
        return ByteBuffer.allocate(14 + data.length - at)
                .position(12)
                .putShort(etherType)
                .put(data, at, data.length - at)
                .array();
    }
}

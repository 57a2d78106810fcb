package org.bulkhead.net.api;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** What a host says of its multicast groups, in any version of IGMP or MLD (RFC 3376, RFC 3810). */
public final class MembershipReport {
    private static final IpPrefix LOCAL_GROUPS = IpPrefix.valueOf("224.0.0.0/24");
    private static final int LINK_SCOPE = 2;

    private static final int IS_INCLUDE = 1;
    private static final int TO_INCLUDE = 3;
    private static final int BLOCK_SOURCES = 6;

    public enum Change {
        JOIN,
        LEAVE,
        /** It has dropped some of a group's sources, and does not say whether any are left. */
        NARROW
    }

    /** Only for the groups that {@link #isNeededFor need a report}. */
    public final Map<IpAddress, Change> changes = new LinkedHashMap<>();

    private MembershipReport() {}

    /** False for broadcasts and for the groups of one link, which a switch floods (RFC 4541). */
    public static boolean isNeededFor(IpAddress destination) {
        return destination.isMulticast()
                && (destination.isIp4()
                        ? !LOCAL_GROUPS.contains(destination)
                        : (destination.toOctets()[1] & 0xf) > LINK_SCOPE);
    }

    static Optional<MembershipReport> parse(Frame frame) {
        boolean v4 = frame.source.isIp4();
        MembershipReport report = new MembershipReport();
        try {
            ByteSlice.require(frame.ipProtocol == (v4 ? HeaderConstants.IGMP : HeaderConstants.ICMP6));
            report.read(frame.payload, v4);
            return Optional.of(report);
        } catch (ByteSlice.Malformed e) {
            return Optional.empty();
        }
    }

    private void read(ByteSlice message, boolean v4) {
        int type = message.u8(0);
        if (type == (v4 ? 0x22 : 143)) {
            readRecords(message, v4);
            return;
        }
        boolean leaves = type == (v4 ? 0x17 : 132);
        ByteSlice.require(leaves || (v4 ? type == 0x12 || type == 0x16 : type == 131));
        put(v4 ? message.ip4(4) : message.ip6(8), leaves ? Change.LEAVE : Change.JOIN);
    }

    private void readRecords(ByteSlice message, boolean v4) {
        int addressLength = v4 ? IpAddress.INET_BYTE_LENGTH : IpAddress.INET6_BYTE_LENGTH;
        int at = 8;
        for (int left = message.u16(6); left > 0; left--) {
            int type = message.u8(at);
            int sources = message.u16(at + 2);
            boolean none = sources == 0 && (type == IS_INCLUDE || type == TO_INCLUDE);
            put(
                    v4 ? message.ip4(at + 4) : message.ip6(at + 4),
                    none ? Change.LEAVE : type == BLOCK_SOURCES ? Change.NARROW : Change.JOIN);
            at += 4 + addressLength * (1 + sources) + 4 * message.u8(at + 1);
        }
    }

    private void put(IpAddress group, Change change) {
        if (isNeededFor(group)) {
            changes.put(group, change);
        }
    }
}

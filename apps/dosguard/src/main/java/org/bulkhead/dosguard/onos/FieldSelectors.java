package org.bulkhead.dosguard.onos;

import java.util.Map;
import org.bulkhead.net.api.FieldValue;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.HeaderConstants;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.TpPort;
import org.onlab.packet.VlanId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.TrafficSelector;

/** Header values in ONOS's terms. */
public final class FieldSelectors {
    private FieldSelectors() {}

    /** Each field must come with its prerequisite. */
    public static TrafficSelector.Builder of(Map<FrameField, FieldValue> values) {
        TrafficSelector.Builder selector = DefaultTrafficSelector.builder();
        long etherType = values.getOrDefault(FrameField.ETHER_TYPE, FieldValue.of(0)).low;
        long protocol = values.getOrDefault(FrameField.PROTOCOL, FieldValue.of(0)).low;
        values.forEach((field, value) -> add(selector, field, value, etherType == HeaderConstants.ARP, protocol));
        return selector;
    }

    static TrafficSelector.Builder source(TrafficSelector.Builder selector, IpPrefix prefix) {
        return prefix.isIp4() ? selector.matchIPSrc(prefix) : selector.matchIPv6Src(prefix);
    }

    private static TrafficSelector.Builder add(
            TrafficSelector.Builder to, FrameField field, FieldValue value, boolean arp, long protocol) {
        switch (field) {
            case PORT:
                return to.matchInPort(PortNumber.portNumber(value.low));
            case SOURCE_MAC:
                return to.matchEthSrc(value.mac());
            case DESTINATION_MAC:
                return to.matchEthDst(value.mac());
            case VLAN:
                // To ONOS, 0 means untagged and 4095 is reserved.
                return value.low == 0 || value.low == VlanId.RESERVED
                        ? to
                        : to.matchVlanId(VlanId.vlanId((short) value.low));
            case ETHER_TYPE:
                return to.matchEthType((short) value.low);
            case SOURCE:
                return arp
                        ? to.matchArpSpa(value.address().getIp4Address())
                        : source(to, value.address().toIpPrefix());
            case DESTINATION:
                return arp
                        ? to.matchArpTpa(value.address().getIp4Address())
                        : destination(to, value.address().toIpPrefix());
            case PROTOCOL:
                return to.matchIPProtocol((byte) value.low);
            case ICMP_TYPE:
                return protocol == HeaderConstants.ICMP
                        ? to.matchIcmpType((byte) value.low)
                        : to.matchIcmpv6Type((byte) value.low);
            case SOURCE_PORT:
                return protocol == HeaderConstants.TCP ? to.matchTcpSrc(port(value)) : to.matchUdpSrc(port(value));
            default:
                return protocol == HeaderConstants.TCP ? to.matchTcpDst(port(value)) : to.matchUdpDst(port(value));
        }
    }

    private static TrafficSelector.Builder destination(TrafficSelector.Builder selector, IpPrefix prefix) {
        return prefix.isIp4() ? selector.matchIPDst(prefix) : selector.matchIPv6Dst(prefix);
    }

    private static TpPort port(FieldValue value) {
        return TpPort.tpPort((int) value.low);
    }
}

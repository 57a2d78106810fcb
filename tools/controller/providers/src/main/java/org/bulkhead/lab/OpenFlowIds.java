package org.bulkhead.lab;

import org.onlab.packet.Ip4Address;
import org.onlab.packet.Ip6Address;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.TpPort;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.provider.ProviderId;
import org.onosproject.openflow.controller.Dpid;
import org.projectfloodlight.openflow.types.IPv4Address;
import org.projectfloodlight.openflow.types.IPv6Address;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.TransportPort;

/** Converts identifiers between ONOS's model and OpenFlow's. */
final class OpenFlowIds {
    static final String APP_NAME = "org.bulkhead.lab";

    /** The URI scheme by which ONOS's core finds the providers of an OpenFlow device. */
    static final String SCHEME = "of";

    private OpenFlowIds() {}

    static ProviderId providerId() {
        return new ProviderId(SCHEME, APP_NAME);
    }

    static DeviceId deviceId(Dpid dpid) {
        return DeviceId.deviceId(Dpid.uri(dpid));
    }

    static Dpid dpid(DeviceId device) {
        return Dpid.dpid(device.uri());
    }

    // Both models count reserved ports down from -1, so sign extension maps them onto each other.
    static OFPort port(PortNumber port) {
        return OFPort.of((int) port.toLong());
    }

    static PortNumber port(OFPort port) {
        return PortNumber.portNumber(port.getPortNumber());
    }

    static org.projectfloodlight.openflow.types.MacAddress mac(MacAddress mac) {
        return org.projectfloodlight.openflow.types.MacAddress.of(mac.toLong());
    }

    static MacAddress mac(org.projectfloodlight.openflow.types.MacAddress mac) {
        return MacAddress.valueOf(mac.getLong());
    }

    static IPv4Address ipv4(IpAddress address) {
        return IPv4Address.of(address.toOctets());
    }

    static IPv6Address ipv6(IpAddress address) {
        return IPv6Address.of(address.toOctets());
    }

    static Ip4Address ip(IPv4Address address) {
        return Ip4Address.valueOf(address.getBytes());
    }

    static Ip6Address ip(IPv6Address address) {
        return Ip6Address.valueOf(address.getBytes());
    }

    static TransportPort transport(TpPort port) {
        return TransportPort.of(port.toInt());
    }

    static TpPort transport(TransportPort port) {
        return TpPort.tpPort(port.getPort());
    }
}

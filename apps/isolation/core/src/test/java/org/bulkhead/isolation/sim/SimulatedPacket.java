package org.bulkhead.isolation.sim;

import java.nio.charset.StandardCharsets;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.Data;
import org.onlab.packet.Ethernet;
import org.onlab.packet.ICMP;
import org.onlab.packet.ICMP6;
import org.onlab.packet.IPacket;
import org.onlab.packet.IPv4;
import org.onlab.packet.IPv6;
import org.onlab.packet.MacAddress;
import org.onlab.packet.TCP;
import org.onlab.packet.UDP;
import org.onlab.packet.VlanId;

/** A packet by its fields. ONOS's classes turn it into bytes, so that our parser is not checked against itself. */
public final class SimulatedPacket {
    public final FiveTuple tuple;
    /** An echo reply, or a TCP segment with ACK in place of SYN. */
    public final boolean reply;

    public final int dscp;

    public final MacAddress from;
    final MacAddress to;
    final VlanId vlan;

    SimulatedPacket(FiveTuple tuple, boolean reply, MacAddress from, MacAddress to, VlanId vlan, int dscp) {
        this.dscp = dscp;
        this.tuple = tuple;
        this.reply = reply;
        this.from = from;
        this.to = to;
        this.vlan = vlan;
    }

    /** A packet with the sender's own MAC and tag, and a destination MAC that nothing should depend on. */
    public static SimulatedPacket of(SimulatedHost sender, FiveTuple tuple, boolean reply) {
        return new SimulatedPacket(tuple, reply, sender.mac, MacAddress.valueOf(0x0200_dead_0000L), sender.vlan, 0);
    }

    public SimulatedPacket toMac(MacAddress mac) {
        return new SimulatedPacket(tuple, reply, from, mac, vlan, dscp);
    }

    public SimulatedPacket fromMac(MacAddress mac) {
        return new SimulatedPacket(tuple, reply, mac, to, vlan, dscp);
    }

    /** This untagged IPv4 TCP segment as the controller would get it with other flags. */
    public byte[] withFlags(int flags) {
        byte[] frame = bytes();
        frame[Ethernet.ETHERNET_HEADER_LENGTH + 20 + 13] = (byte) flags;
        return frame;
    }

    public SimulatedPacket withDscp(int mark) {
        return new SimulatedPacket(tuple, reply, from, to, vlan, mark);
    }

    /** A TCP or UDP packet that the controller has sent. */
    static SimulatedPacket of(Frame frame) {
        byte[] bytes = frame.readdressed(frame.destinationMac(), VlanId.NONE);
        int dscp =
                ((bytes[14] & 0xff) << 8 | bytes[15] & 0xff) >> (frame.source().isIp4() ? 2 : 6) & 0x3f;
        return new SimulatedPacket(
                frame.connection(),
                frame.hasTcpFlag(Frame.ACK),
                frame.sourceMac(),
                frame.destinationMac(),
                frame.vlan(),
                dscp);
    }

    int ipProtocol() {
        if (tuple.protocol == Protocol.ICMP) {
            return tuple.source.isIp4() ? IPv4.PROTOCOL_ICMP : IPv6.PROTOCOL_ICMP6;
        }
        return tuple.protocol.number;
    }

    int icmpType() {
        return tuple.source.isIp4() ? (reply ? 0 : 8) : (reply ? 129 : 128);
    }

    public byte[] bytes() {
        return carrying(new byte[8]);
    }

    public byte[] carrying(String text) {
        return carrying(text.getBytes(StandardCharsets.ISO_8859_1));
    }

    public byte[] carrying(byte[] payload) {
        boolean v4 = tuple.source.isIp4();
        IPacket ip = v4
                ? new IPv4()
                        .setDscp((byte) dscp)
                        .setSourceAddress(tuple.source.toString())
                        .setDestinationAddress(tuple.destination.toString())
                        .setProtocol((byte) ipProtocol())
                : new IPv6()
                        .setTrafficClass((byte) (dscp << 2))
                        .setSourceAddress(tuple.source.toOctets())
                        .setDestinationAddress(tuple.destination.toOctets())
                        .setNextHeader((byte) ipProtocol());
        return new Ethernet()
                .setSourceMACAddress(from)
                .setDestinationMACAddress(to)
                .setVlanID(vlan.toShort())
                .setEtherType(v4 ? Ethernet.TYPE_IPV4 : Ethernet.TYPE_IPV6)
                .setPayload(ip.setPayload(
                        tuple.protocol.index > Protocol.ICMP.index
                                ? new Data(payload)
                                : transport().setPayload(new Data(payload))))
                .serialize();
    }

    private IPacket transport() {

        if (tuple.protocol == Protocol.TCP) {
            return new TCP()
                    .setSourcePort(tuple.sourcePort)
                    .setDestinationPort(tuple.destinationPort)
                    .setFlags((short) (reply ? Frame.ACK : Frame.SYN));
        }
        if (tuple.protocol == Protocol.UDP) {
            return new UDP().setSourcePort(tuple.sourcePort).setDestinationPort(tuple.destinationPort);
        }

        return tuple.source.isIp4()
                ? new ICMP().setIcmpType((byte) icmpType())
                : new ICMP6().setIcmpType((byte) icmpType());
    }

    @Override
    public String toString() {
        return tuple + (reply ? " (reply)" : "") + " from " + from;
    }
}

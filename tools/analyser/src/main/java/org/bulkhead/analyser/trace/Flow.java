package org.bulkhead.analyser.trace;

import com.google.common.math.LongMath;
import java.nio.ByteBuffer;
import org.onlab.packet.IpAddress;

/** A connection of a flow log, or one of its rows. Counts are of both directions, and 0 where the log has none. */
public final class Flow {
    static final int MAX_PACKED_BYTES = 71;

    /** Microseconds since the epoch. A time without a zone is taken for UTC. */
    public final long start;

    public final long durationMicros;
    public final int protocol;
    public final IpAddress source;
    public final int sourcePort;
    public final IpAddress destination;
    public final int destinationPort;
    public final long packets;
    public final long bytes;

    final int flags;

    Flow(FlowLogRow row, int protocol) {
        this.protocol = protocol;
        boolean hasPorts = protocol == ProtocolNames.TCP || protocol == ProtocolNames.UDP;
        start = row.time(FlowColumn.START);
        durationMicros = row.has(FlowColumn.DURATION) || !row.has(FlowColumn.END)
                ? row.micros(FlowColumn.DURATION) + row.count(FlowColumn.MICROSECONDS)
                : Math.max(0, row.time(FlowColumn.END) - start);
        source = row.address(FlowColumn.SOURCE);
        destination = row.address(FlowColumn.DESTINATION);
        if (source.version() != destination.version()) {
            throw row.invalid(FlowColumn.DESTINATION, "of the same IP version as the source");
        }
        // Logs put ICMP's type and code, or other things, in the port columns.
        sourcePort = hasPorts ? row.port(FlowColumn.SOURCE_PORT) : 0;
        destinationPort = hasPorts ? row.port(FlowColumn.DESTINATION_PORT) : 0;
        packets = row.count(FlowColumn.PACKETS)
                + row.count(FlowColumn.PACKETS_FORWARD)
                + row.count(FlowColumn.PACKETS_BACK);
        bytes = row.count(FlowColumn.BYTES) + row.count(FlowColumn.BYTES_FORWARD) + row.count(FlowColumn.BYTES_BACK);
        flags = protocol == ProtocolNames.TCP ? TcpFlags.parse(row.text(FlowColumn.FLAGS)) : 0;
    }

    /** Both as one, in the direction of the first, which does not start later. */
    Flow(Flow first, Flow more) {
        start = first.start;
        durationMicros = Math.max(first.durationMicros, LongMath.saturatedAdd(more.start - start, more.durationMicros));
        protocol = first.protocol;
        source = first.source;
        sourcePort = first.sourcePort;
        destination = first.destination;
        destinationPort = first.destinationPort;
        packets = LongMath.saturatedAdd(first.packets, more.packets);
        bytes = LongMath.saturatedAdd(first.bytes, more.bytes);
        flags = first.flags | more.flags;
    }

    /** Reads what {@link #pack} wrote. */
    Flow(ByteBuffer packed) {
        start = packed.getLong();
        durationMicros = packed.getLong();
        packets = packed.getLong();
        bytes = packed.getLong();
        protocol = packed.get() & 0xff;
        flags = packed.get() & 0xff;
        sourcePort = packed.getChar();
        destinationPort = packed.getChar();
        byte[] octets = new byte[packed.get()];
        IpAddress.Version version =
                octets.length == IpAddress.INET_BYTE_LENGTH ? IpAddress.Version.INET : IpAddress.Version.INET6;
        packed.get(octets);
        source = IpAddress.valueOf(version, octets);
        packed.get(octets);
        destination = IpAddress.valueOf(version, octets);
    }

    void pack(ByteBuffer to) {
        byte[] octets = source.toOctets();
        to.putLong(start).putLong(durationMicros).putLong(packets).putLong(bytes);
        to.put((byte) protocol).put((byte) flags).putChar((char) sourcePort).putChar((char) destinationPort);
        to.put((byte) octets.length).put(octets).put(destination.toOctets());
    }
}

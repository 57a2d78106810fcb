package org.bulkhead.isolation.access;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** A prefix, a protocol and a range of ports that connections can go to. A protocol without ports has the port 0. */
@RequiredArgsConstructor
@EqualsAndHashCode
public final class TargetRange {
    public final IpPrefix addresses;
    public final Protocol protocol;
    public final int firstPort;
    public final int lastPort;

    public static Stream<TargetRange> of(NetworkService service) {
        return service.addresses.stream()
                .flatMap(prefix -> service.protocols.stream()
                        .flatMap(protocol -> service.portsOf(protocol)
                                .map(ports -> new TargetRange(prefix, protocol, ports.first, ports.last))));
    }

    public static TargetRange of(FiveTuple connection) {
        int port = connection.destinationPort;
        return new TargetRange(connection.destination.toIpPrefix(), connection.protocol, port, port);
    }

    /** The connections to its first address and port, from any client port. */
    public FiveTuple firstFrom(IpAddress source) {
        return new FiveTuple(protocol, source, 0, addresses.address(), firstPort).fromAnyPort();
    }

    /** The same ports as ranges that a value and a mask can match. */
    public List<TargetRange> alignedBlocks() {
        List<TargetRange> blocks = new ArrayList<>();
        for (int port = firstPort; port <= lastPort; ) {
            int size =
                    Math.min(Integer.highestOneBit(lastPort - port + 1), Integer.lowestOneBit(port | 1 << Short.SIZE));
            blocks.add(new TargetRange(addresses, protocol, port, port + size - 1));
            port += size;
        }
        return blocks;
    }

    /** The two halves of a prefix that is wider than one address. */
    public Stream<TargetRange> halves() {
        int bit = addresses.prefixLength();
        byte[] upper = addresses.address().toOctets();
        upper[bit / Byte.SIZE] |= (byte) (0x80 >> bit % Byte.SIZE);
        return Stream.of(addresses.address().toOctets(), upper)
                .map(octets -> IpPrefix.valueOf(addresses.version(), octets, bit + 1))
                .map(half -> new TargetRange(half, protocol, firstPort, lastPort));
    }
}

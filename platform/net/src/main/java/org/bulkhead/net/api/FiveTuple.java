package org.bulkhead.net.api;

import java.util.Objects;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;

/** A 5-tuple. The ports of other protocols than TCP and UDP are 0. */
@RequiredArgsConstructor
public final class FiveTuple {
    /** In place of a port, stands for all of them. */
    public static final int ANY_PORT = -1;

    public final Protocol protocol;
    public final IpAddress source;
    public final int sourcePort;
    public final IpAddress destination;
    public final int destinationPort;

    /** Empty for other IP protocols than TCP and UDP, and for fragments, whose ports read as 0. */
    public static Optional<FiveTuple> of(
            int ipProtocol, IpAddress source, int sourcePort, IpAddress destination, int destinationPort) {
        if (ipProtocol != HeaderConstants.TCP && ipProtocol != HeaderConstants.UDP
                || sourcePort == 0 && destinationPort == 0) {
            return Optional.empty();
        }
        Protocol protocol = ipProtocol == HeaderConstants.TCP ? Protocol.TCP : Protocol.UDP;
        return Optional.of(new FiveTuple(protocol, source, sourcePort, destination, destinationPort));
    }

    public FiveTuple reverse() {
        return new FiveTuple(protocol, destination, destinationPort, source, sourcePort);
    }

    /** What all connections between these addresses and to this port have in common. */
    public FiveTuple fromAnyPort() {
        return protocol.hasPorts() ? new FiveTuple(protocol, source, ANY_PORT, destination, destinationPort) : this;
    }

    /** A hash that is the same in every JVM, unlike that of ONOS's addresses, so a path survives a restart. */
    public int stableHash() {
        int hash = (sourcePort << 16 ^ destinationPort) + protocol.index;
        for (IpAddress address : new IpAddress[] {source, destination}) {
            for (byte octet : address.toOctets()) {
                hash = (hash ^ octet) * 0x9e3779b1;
                hash ^= hash >>> 15;
            }
        }
        return hash;
    }

    /** Where it goes, such as {@code tcp 10.0.1.10:80}: what attempts from different source ports have in common. */
    public String target() {
        return protocol + " " + endpoint(destination, destinationPort);
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof FiveTuple)) {
            return false;
        }
        FiveTuple that = (FiveTuple) other;
        return protocol == that.protocol
                && sourcePort == that.sourcePort
                && destinationPort == that.destinationPort
                && Objects.equals(source, that.source)
                && Objects.equals(destination, that.destination);
    }

    @Override
    public int hashCode() {
        return stableHash();
    }

    @Override
    public String toString() {
        return protocol + " " + endpoint(source, sourcePort) + " > " + endpoint(destination, destinationPort);
    }

    private String endpoint(IpAddress address, int port) {
        if (!protocol.hasPorts()) {
            return address.toString();
        }
        return (address.isIp4() ? address.toString() : "[" + address + "]") + ":" + (port == ANY_PORT ? "*" : port);
    }
}

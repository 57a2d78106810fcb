package org.bulkhead.isolation.api.policy;

import java.util.List;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.HashedValue;
import org.bulkhead.net.api.Protocol;

/** All that a decision needs of a service, small enough to be read with one access to memory. */
public final class CompactService {
    /** The service's name, interned. */
    public final String service;

    public final int serviceHash;
    public final Inspection inspection;

    /** The service's place in the policy. A reference would have the garbage collector put all of it next to this. */
    final int index;

    /** Another service at the same address, or null. */
    final CompactService next;

    private final int protocols;
    private final int lowestPort;
    private final int highestPort;
    private final boolean hasGaps;

    CompactService(NetworkService whole, int index, CompactService next) {
        this.index = index;
        this.next = next;
        service = whole.name.intern();
        serviceHash = service.hashCode();
        inspection = whole.inspection;
        protocols = whole.protocols.stream().mapToInt(CompactService::bit).reduce(0, (some, more) -> some | more);
        lowestPort = whole.ports.stream().mapToInt(range -> range.first).min().orElse(Integer.MAX_VALUE);
        highestPort = whole.ports.stream().mapToInt(range -> range.last).max().orElse(0);
        hasGaps = whole.ports.size() > 1;
    }

    /** For a decision about a service that was not found by its address. */
    public static CompactService of(NetworkService whole) {
        return new CompactService(whole, -1, null);
    }

    /** A copy that has its hash while the rest is still coming from memory, so a grant is looked for meanwhile. */
    CompactService(HashedValue<CompactService> stored) {
        serviceHash = stored.hash;
        CompactService original = stored.value;
        index = original.index;
        next = original.next;
        service = original.service;
        inspection = original.inspection;
        protocols = original.protocols;
        lowestPort = original.lowestPort;
        highestPort = original.highestPort;
        hasGaps = original.hasGaps;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof CompactService && service.equals(((CompactService) other).service);
    }

    @Override
    public int hashCode() {
        return serviceHash;
    }

    boolean accepts(FiveTuple connection, List<NetworkService> services) {
        Protocol protocol = connection.protocol;
        int port = connection.destinationPort;
        return (protocols & bit(protocol)) != 0
                && (protocol.hasPorts()
                        ? lowestPort <= port
                                && port <= highestPort
                                && (!hasGaps || services.get(index).accepts(protocol, port))
                        : services.get(index).accepts(protocol, port));
    }

    /** The protocols without ports share one. */
    private static int bit(Protocol protocol) {
        return 1 << Math.min(protocol.index, Protocol.ICMP.index);
    }
}

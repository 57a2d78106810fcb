package org.bulkhead.isolation.policy;

import org.bulkhead.common.packet.Protocol;
import org.bulkhead.isolation.model.Inspection;

/** All that a verdict needs of a service, small enough to be read with one access to memory. */
public final class Opening {
    /** The service's name. */
    public final String service;

    public final int serviceHash;
    public final Inspection inspection;

    final Service whole;

    /** Another service at the same address, or null. */
    final Opening next;

    private final int protocols;
    private final int lowestPort;
    private final int highestPort;
    private final boolean hasGaps;

    Opening(Service whole, Opening next) {
        this.whole = whole;
        this.next = next;
        service = whole.name.intern(); // Like a grant's, so that comparing them need not read them.
        serviceHash = service.hashCode();
        inspection = whole.inspection;
        protocols = whole.protocols.stream().mapToInt(Opening::bit).sum();
        lowestPort = whole.ports.stream().mapToInt(range -> range.first).min().orElse(Integer.MAX_VALUE);
        highestPort = whole.ports.stream().mapToInt(range -> range.last).max().orElse(0);
        hasGaps = whole.ports.size() > 1;
    }

    boolean accepts(Protocol protocol, int port) {
        return (protocols & bit(protocol)) != 0
                && (!protocol.hasPorts()
                        || lowestPort <= port && port <= highestPort && (!hasGaps || whole.accepts(protocol, port)));
    }

    private static int bit(Protocol protocol) {
        return 1 << protocol.ordinal();
    }
}

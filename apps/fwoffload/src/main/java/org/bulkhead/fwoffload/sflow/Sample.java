package org.bulkhead.fwoffload.sflow;

import org.bulkhead.common.packet.Connection;

/** One sampled TCP or UDP packet. */
public final class Sample {
    /** In the packet's own direction. */
    public final Connection connection;
    /** Without the link's header and trailer, as a firewall counts it. */
    public final int bytes;
    /** One packet in so many is sampled. */
    public final int rate;
    /** Equal for samples that the same switch took of what came in on the same port. */
    public final Object point;

    public Sample(Connection connection, int bytes, int rate, Object point) {
        this.connection = connection;
        this.bytes = bytes;
        this.rate = rate;
        this.point = point;
    }
}

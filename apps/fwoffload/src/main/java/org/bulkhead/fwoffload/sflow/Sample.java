package org.bulkhead.fwoffload.sflow;

import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FiveTuple;

/** One sampled TCP or UDP packet. */
@RequiredArgsConstructor
public final class Sample {
    /** In the packet's own direction. */
    public final FiveTuple connection;
    /** Without the link's header and trailer, as a firewall counts it. */
    public final int bytes;
    /** One packet in so many is sampled. */
    public final int rate;
    /** Equal for samples that the same switch took of what came in on the same port. */
    public final Object point;
}

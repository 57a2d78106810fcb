package org.bulkhead.analyser.trace;

import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;

/** One packet of a capture, as an Ethernet frame whatever link it was captured on. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class CapturedPacket {
    /** Microseconds since the epoch. */
    public final long time;
    /** As much as was captured. A MAC address that the link did not have is zero. */
    public final byte[] frame;
    /** The frame's length had nothing been cut off. */
    public final long length;
}

package org.bulkhead.analyser.trace;

/** One packet of a capture, as an Ethernet frame whatever link it was captured on. */
public final class Packet {
    /** Microseconds since the epoch. */
    public final long time;
    /** As much as was captured. A MAC address that the link did not have is zero. */
    public final byte[] frame;
    /** The frame's length had nothing been cut off. */
    public final long length;

    Packet(long time, byte[] frame, long length) {
        this.time = time;
        this.frame = frame;
        this.length = length;
    }
}

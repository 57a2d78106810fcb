package org.bulkhead.isolation.api;

import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.policy.FrameType;
import org.onlab.packet.MacAddress;

/** Frames that belong to no connection, from one device to one MAC address, that only audit mode let through. */
@RequiredArgsConstructor
public final class FrameObservation {
    public final FrameType type;
    public final MacAddress source;
    public final MacAddress destination;
    /** Of those that came to the controller. */
    public final long count;

    public final long first;
    public final long last;

    public String key() {
        return type + " " + source + " > " + destination;
    }
}

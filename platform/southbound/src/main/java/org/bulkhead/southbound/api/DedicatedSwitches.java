package org.bulkhead.southbound.api;

import org.onosproject.net.DeviceId;

/**
 * Tells the switches of an overlay or a balancer from those of the campus, by the first 16 bits of the datapath id. Every node
 * thus knows a switch's role from its first message, and isolation never takes one over.
 */
public final class DedicatedSwitches {
    public static final String PREFIX = "of:ded1";

    private DedicatedSwitches() {}

    public static boolean contains(DeviceId device) {
        return device.toString().startsWith(PREFIX);
    }
}

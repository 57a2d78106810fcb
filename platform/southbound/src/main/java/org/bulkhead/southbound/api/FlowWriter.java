package org.bulkhead.southbound.api;

import java.util.Set;
import org.bulkhead.onoscompat.api.FlowSender;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;

/** A reconciler's way to the switches. */
public interface FlowWriter extends FlowSender {
    /** Keeps flows from being put back on a switch that is away. False if it should be tried again. */
    default boolean disown(DeviceId device, Set<FlowRule> rules) {
        return true;
    }
}

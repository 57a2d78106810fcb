package org.bulkhead.southbound.api;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;

/** A reconciler's way to the switches. */
public interface FlowWriter {
    /** Sends one batch to one switch, and later reports the flows that failed. */
    void send(List<FlowRule> rules, boolean add, Consumer<Set<FlowRule>> done);

    /** Keeps flows from being put back on a switch that is away. False if it should be tried again. */
    default boolean disown(DeviceId device, Set<FlowRule> rules) {
        return true;
    }
}

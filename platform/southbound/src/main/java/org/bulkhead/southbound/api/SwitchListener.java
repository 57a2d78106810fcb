package org.bulkhead.southbound.api;

import org.onosproject.net.DeviceId;

/** Receives what switches report and ONOS's flow service does not pass on. It is called on ONOS's threads, and must not wait. */
public interface SwitchListener {
    /** Also for ONOS's own polls. */
    default void flowsReported(DeviceId device, FlowDump dump) {}
    /** With the flow's final counters. */
    default void flowRemoved(DeviceId device, FlowStats last) {}

    default void flowRejected(DeviceId device, long cookie, boolean tableFull) {}
    /** Only for switches that this node is the master of, as is the next. */
    default void barrierReplied(DeviceId device) {}

    default void statisticsReplied(DeviceId device) {}
}

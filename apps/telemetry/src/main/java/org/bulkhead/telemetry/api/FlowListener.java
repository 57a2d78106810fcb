package org.bulkhead.telemetry.api;

import java.util.List;

/** Hears of traffic on a thread of its own. If it is slow it misses some, and delays nothing else. */
public interface FlowListener {
    /** In the order of their starts. */
    void onFlows(List<AttributedFlow> flows);

    /** DNS answers and IRC lines that were delivered to a host. They are not stored. */
    default void onPayloads(List<DeliveredPayload> payloads) {}
}

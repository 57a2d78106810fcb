package org.bulkhead.southbound.api;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/** Reads the switches' own tables, which may differ from ONOS's record of them. A read fails after 20 s without a reply. */
public interface SwitchTables {
    Set<DeviceId> switches();

    /** The listeners get the reply. Does nothing for a switch that is away. */
    void requestFlows(DeviceId device);

    CompletableFuture<FlowDump> readFlows(DeviceId device);

    /** The actions of each bucket, by the group's id. */
    CompletableFuture<Map<Integer, List<List<FlowAction>>>> readGroups(DeviceId device);

    /** The bytes that each bucket has taken, by the group's id. */
    CompletableFuture<Map<Integer, List<Long>>> readBucketBytes(DeviceId device);

    CompletableFuture<Map<PortNumber, Long>> readSentBytes(DeviceId device);

    /** Until the result is closed. */
    AutoCloseable listen(SwitchListener listener);
}

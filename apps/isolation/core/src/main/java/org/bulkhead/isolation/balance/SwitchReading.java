package org.bulkhead.isolation.balance;

import java.util.List;
import java.util.Map;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.FlowAction;
import org.onosproject.net.PortNumber;

/** What one switch has reported for a snapshot. */
@RequiredArgsConstructor
public final class SwitchReading {
    public final long time;
    public final Map<PortNumber, Long> sentBytes;
    /** The actions of each bucket, by the group's id. Empty unless the switch has splits. */
    public final Map<Integer, List<List<FlowAction>>> groups;

    public final Map<Integer, List<Long>> bucketBytes;
}

package org.bulkhead.fwoffload.api;

import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;

/** A hint that is in force. */
@RequiredArgsConstructor
public final class HintStatus {
    public final String tenant;
    public final List<String> workloads;
    public final int priority;
    public final int lifespanSeconds;

    @Timestamp
    public final long expires;
}

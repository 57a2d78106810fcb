package org.bulkhead.qosprobe.api;

import java.util.List;
import lombok.RequiredArgsConstructor;

/** The number of runs under way, and the limits in force. */
@RequiredArgsConstructor
public final class QosprobeStatus {
    public final int running;
    public final ProbeLimits settings;
    public final List<String> warnings;
}

package org.bulkhead.net.api;

import java.util.List;

/** What sensors find by counting coupons in the data path. Telemetry provides it. */
public interface HeavyFlowSource {
    /** The flows that stay heavy. It does not wait. */
    List<HeavyFlow> heavyFlows();
}

package org.bulkhead.isolation.pipeline;

import java.util.ArrayList;
import java.util.List;

/** Flows that are useful only together. */
public final class FlowPlan {
    /** The flows that let packets in. They are installed last, so that no packet meets half a path. */
    public final List<PlannedFlow> ingress = new ArrayList<>();

    public final List<PlannedFlow> rest = new ArrayList<>();
}

package org.bulkhead.sizing.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.bulkhead.northbound.api.Bounds;

/** A workload on one instance with a share of the CPU. */
public class WorkingPoint extends Workload {
    public static final int MAX_CPU_PERCENT = 25_600;

    @JsonProperty(required = true)
    @Bounds(min = 1, max = MAX_CPU_PERCENT)
    @JsonPropertyDescription("Of one core")
    public int cpuPercent;

    public final double[] inputs() {
        return new double[] {rate, size, flows, cpuPercent};
    }

    public final <T extends WorkingPoint> T copyTo(T other) {
        other.rate = rate;
        other.size = size;
        other.flows = flows;
        other.cpuPercent = cpuPercent;
        return other;
    }
}

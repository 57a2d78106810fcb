package org.bulkhead.sizing.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;

/** The working points at which to measure a function. Their grid is every combination of the four lists. */
public final class ProfilingRequest implements Validated {
    private static final int MAX_VALUES = 10;
    private static final int LEAST_CONFIGURATIONS = 10;

    @JsonProperty(required = true)
    @JsonPropertyDescription("The name of the new profile")
    public String profile;

    @JsonProperty(required = true)
    @JsonPropertyDescription("AGENT/NAME of a test instance")
    public String instance;

    @JsonProperty(required = true)
    public List<Integer> rate;

    @JsonProperty(required = true)
    public List<Integer> size;

    @JsonProperty(required = true)
    public List<Integer> flows;

    @JsonProperty(required = true)
    public List<Integer> cpuPercent;

    @Bounds(max = FunctionProfile.MAX_CONFIGURATIONS)
    @JsonPropertyDescription("How many of the grid's points to measure; by default a third")
    public int configurations;

    @Bounds(min = 1, max = FunctionProfile.MAX_SAMPLES / FunctionProfile.MAX_CONFIGURATIONS)
    public int repeats = 3;

    @Bounds(min = 1, max = 300)
    @JsonPropertyDescription("Of each sample")
    public int seconds = 5;

    public List<WorkingPoint> grid() {
        return points(List.of(rate, size, flows, cpuPercent));
    }

    /** Once they are measured, the whole grid lies within what was measured. */
    public List<WorkingPoint> corners() {
        return points(Lists.transform(
                List.of(rate, size, flows, cpuPercent),
                values -> List.of(Collections.min(values), Collections.max(values))));
    }

    @Override
    public void validate(UserInput sent) {
        AgentTokens.name(sent.field("profile"));
        Map.of(
                        "rate",
                        Workload.MAX_RATE,
                        "size",
                        Workload.MAX_SIZE,
                        "flows",
                        Workload.MAX_FLOWS,
                        "cpuPercent",
                        WorkingPoint.MAX_CPU_PERCENT)
                .forEach((field, most) -> sent.field(field).nonEmptyList(MAX_VALUES, value -> value.integer(1, most)));
        if (Collections.max(flows) * 2L > (long) seconds * Collections.min(rate)) {
            throw sent.field("seconds").invalid("too short for each of the most flows to ask twice at the lowest rate");
        }
        int least = Math.max(LEAST_CONFIGURATIONS, corners().size());
        int grid = grid().size();
        configurations = configurations > 0
                ? configurations
                : Ints.constrainToRange(grid / 3, least, FunctionProfile.MAX_CONFIGURATIONS);
        if (configurations < least || configurations > grid) {
            throw sent.field("configurations")
                    .invalid("a profile needs at least " + least + ", and the grid has " + grid + " points");
        }
    }

    private static List<WorkingPoint> points(List<List<Integer>> axes) {
        return Sets.cartesianProduct(Lists.transform(axes, ImmutableSortedSet::copyOf)).stream()
                .map(values -> {
                    WorkingPoint point = new WorkingPoint();
                    point.rate = values.get(0);
                    point.size = values.get(1);
                    point.flows = values.get(2);
                    point.cpuPercent = values.get(3);
                    return point;
                })
                .collect(Collectors.toList());
    }
}

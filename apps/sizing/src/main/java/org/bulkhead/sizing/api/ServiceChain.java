package org.bulkhead.sizing.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.stream.Stream;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;

/** The functions that a request passes in turn, and how long it may take. */
public final class ServiceChain implements Validated {
    public static final class ChainFunction implements Validated {
        @JsonProperty(required = true)
        public String profile;

        @JsonProperty(required = true)
        @Bounds(min = 1, max = 16)
        @JsonPropertyDescription("AGENT/NAME of those that share its load evenly")
        public List<String> instances;

        @JsonPropertyDescription("Its instances' agents are fwoffload's firewalls, which sizing may drain and put back")
        public boolean firewallPool;

        @Bounds(min = 1, max = 16)
        @JsonPropertyDescription("Of a firewall pool")
        public int minInstances = 1;

        @JsonProperty(required = true)
        @Bounds(min = 1, max = WorkingPoint.MAX_CPU_PERCENT)
        public int minCpuPercent;

        @JsonProperty(required = true)
        @Bounds(min = 1, max = WorkingPoint.MAX_CPU_PERCENT)
        public int maxCpuPercent;

        @Override
        public void validate(UserInput sent) {
            if (minCpuPercent > maxCpuPercent) {
                throw sent.field("minCpuPercent").invalid("must not be above maxCpuPercent");
            }
            if (minInstances > instances.size()) {
                throw sent.field("minInstances").invalid("there are only " + instances.size());
            }
        }
    }

    @JsonProperty(required = true)
    @Bounds(min = 1, max = 600_000)
    @JsonPropertyDescription("For the 95th percentile")
    public int limitMillis;

    @JsonProperty(required = true)
    @Bounds(min = 1, max = 8)
    public List<ChainFunction> functions;

    @JsonProperty(required = true)
    @JsonPropertyDescription("The agent that reads the chain's access log")
    public String measuredBy;

    @JsonPropertyDescription("Consent to apply each recommendation without asking")
    public boolean automatic;

    @Bounds(min = 1, max = 86_400)
    @JsonPropertyDescription("How long less must have been enough before sizing takes CPU away")
    public int calmSeconds = 600;

    public Stream<String> instances() {
        return functions.stream().flatMap(function -> function.instances.stream());
    }

    @Override
    public void validate(UserInput sent) {
        if (instances().distinct().count() < instances().count()) {
            throw sent.field("functions").invalid("an instance is named twice");
        }
        if (functions.stream().filter(function -> function.firewallPool).count() > 1) {
            throw sent.field("functions").invalid("only one can be the firewall pool");
        }
    }
}

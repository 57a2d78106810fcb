package org.bulkhead.sizing.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;

/** What an agent posts, about once a second. */
public final class SizingReport implements Validated {
    private static final int MAX_ITEMS = 64;

    public static final class ReportedInstance implements Validated {
        @JsonProperty(required = true)
        public String name;

        public boolean test;

        @Bounds(min = 1)
        public Integer cpuPercent;

        @Bounds
        public int usedPercent;

        public String error = "";

        @Override
        public void validate(UserInput sent) {
            AgentTokens.name(sent.field("name"));
        }
    }

    public static final class ReportedChain {
        @JsonProperty(required = true)
        public String name;

        @JsonProperty(required = true)
        public ChainMeasurement measured;
    }

    /** A sample for the agent to take. */
    @RequiredArgsConstructor
    public static final class SampleTask {
        public final String id;
        public final String instance;
        public final WorkingPoint point;
        public final int seconds;
    }

    @RequiredArgsConstructor
    public static final class SizingReply {
        @JsonPropertyDescription("The CPU percent of each instance that sizing has set")
        public final Map<String, Integer> quotas;

        public final Optional<SampleTask> task;
    }

    @Bounds(max = MAX_ITEMS)
    public List<ReportedInstance> instances = List.of();

    @Bounds(max = MAX_ITEMS)
    public List<ReportedChain> chains = List.of();

    public String placement = "";

    @JsonPropertyDescription("The id of a task that has ended, with a sample or an error")
    public String task;

    public ProfileSample sample;
    public String error;

    @Override
    public void validate(UserInput sent) {
        if (task != null && sample == null == (error == null)) {
            throw sent.field("task").invalid("it needs either a sample or an error");
        }
    }
}

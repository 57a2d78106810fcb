package org.bulkhead.qosprobe.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import java.util.stream.Stream;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;
import org.onosproject.net.ConnectPoint;

/** Asks for a run. A setting that is left null gets its default. */
public final class ProbeRequest implements Validated {
    private static final List<String> COMMON = List.of("experiment", "source", "sink", "port", "trials");

    @JsonProperty(required = true)
    public Experiment experiment;

    @JsonProperty(required = true)
    @ApiModelProperty("The agent that sends")
    public String source;

    @JsonProperty(required = true)
    @ApiModelProperty("The agent behind the bottleneck")
    public String sink;

    @ApiModelProperty("The output port under test; by default the sink's")
    public ConnectPoint port;

    @ApiModelProperty("1 to 50, and 3 by default; for table-capacity 1 to 3, and 1 by default")
    public Integer trials;

    @ApiModelProperty("3 to 300, and 30 by default")
    public Integer stageSeconds;

    @ApiModelProperty("The port's rate; 10000 by default")
    public Integer bottleneckKbps;

    @ApiModelProperty("Two queues, the favoured one second; by default 0 and 1")
    public List<Integer> queues;

    @ApiModelProperty("The value that selects each queue; by default 8 times its number")
    public List<Integer> dscp;

    @ApiModelProperty("What each queue is promised; by default 10% and 90% of the bottleneck")
    public List<Integer> guaranteedKbps;

    @ApiModelProperty("4000 by default")
    public Integer meterKbps;

    @ApiModelProperty("The longest delay that passes; 20 by default")
    public Integer maxMillis;

    @ApiModelProperty("install-rate's batch (200, up to 2000), or where table-capacity gives up (20000, up to 50000)")
    public Integer rules;

    @ApiModelProperty("100 by default")
    public Integer minRulesPerSecond;

    @ApiModelProperty("1000 by default")
    public Integer minRules;

    @ApiModelProperty("table-capacity needs it to be true")
    public boolean fillTable;

    /** Refuses a setting that the experiment does not have. */
    @Override
    public void validate(UserInput sent) {
        sent.withFields(
                Stream.concat(COMMON.stream(), experiment.settings.stream()).toArray(String[]::new));
    }
}

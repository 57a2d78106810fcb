package org.bulkhead.botdetect.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import java.util.stream.DoubleStream;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;

/** A neural network with one hidden layer, which says how much a flow is like a bot's. The analyser trains it. */
public final class FlowModel implements Validated {
    public static final int FEATURES = 12;
    private static final int VERSION = 1;
    private static final int MAX_UNITS = 256;
    private static final int FIRST_UNPRIVILEGED_PORT = 1_024;

    @Bounds(min = VERSION, max = VERSION)
    public int version = VERSION;

    @ApiModelProperty("What it was trained on")
    public String description = "";

    @JsonProperty(required = true)
    @Bounds(min = 1, max = MAX_UNITS)
    @ApiModelProperty("Each hidden unit's weights, and then its bias")
    public List<double[]> hidden;

    @JsonProperty(required = true)
    @ApiModelProperty("The output's weights, and then its bias")
    public double[] output;

    /** Each is about 0 to 1. Both directions count together, because many logs do not tell them apart. Addresses are left out, since they differ between sites. */
    public static double[] features(FlowRecord flow) {
        double seconds = flow.durationMicros / 1e6;
        double packets = Math.max(1, flow.packets);
        return new double[] {
            flow.protocol == HeaderConstants.TCP ? 1 : 0,
            flow.sourcePort / 65_535.0,
            Math.log1p(flow.destinationPort) / 11,
            flow.destinationPort < FIRST_UNPRIVILEGED_PORT ? 1 : 0,
            flow.outcome == FlowRecord.Outcome.FAILED ? 1 : 0,
            Math.log1p(packets) / 8,
            Math.log1p(flow.bytes) / 14,
            Math.log1p(seconds) / 5,
            Math.log1p(flow.bytes / packets) / 7,
            Math.log1p(seconds / packets) / 3,
            Math.log1p(packets / (seconds + 1e-3)) / 9,
            Math.log1p(flow.bytes / (seconds + 1e-3)) / 16
        };
    }

    /** From 0 to 1. */
    public double score(FlowRecord flow) {
        double[] features = features(flow);
        double[] units = hidden.stream()
                .mapToDouble(weights -> Math.max(0, sum(weights, features)))
                .toArray();
        return 1 / (1 + Math.exp(-sum(output, units)));
    }

    @Override
    public void validate(UserInput sent) {
        if (!hidden.stream().allMatch(weights -> fits(weights, FEATURES))) {
            throw sent.field("hidden").invalid("each unit needs " + (FEATURES + 1) + " finite numbers");
        }
        if (!fits(output, hidden.size())) {
            throw sent.field("output").invalid("it needs " + (hidden.size() + 1) + " finite numbers");
        }
    }

    private static boolean fits(double[] weights, int inputs) {
        return weights.length == inputs + 1 && DoubleStream.of(weights).allMatch(Double::isFinite);
    }

    private static double sum(double[] weights, double[] inputs) {
        double sum = weights[inputs.length];
        for (int i = 0; i < inputs.length; i++) {
            sum += weights[i] * inputs[i];
        }
        return sum;
    }
}

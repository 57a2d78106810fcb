package org.bulkhead.qosprobe.plan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;
import org.onosproject.net.ConnectPoint;

/** What an operator asked for: an experiment, its two agents, and what the switch is supposed to do. */
public final class RunPlan {
    public static final int STAGES = 3;
    public static final int MAX_RULES = 50_000;
    public static final int MAX_TRIALS = 50;
    private static final int MAX_DSCP = 63;
    /** Queue N is class selector N, as on most switches. */
    private static final int DSCP_PER_QUEUE = 8;

    private static final List<String> COMMON = List.of("experiment", "source", "sink", "port", "trials");

    public final Experiment experiment;
    public final String source;
    public final String sink;
    /** The output port under test. By default it is the sink's. */
    public final Optional<ConnectPoint> port;

    public final int trials;
    public final int stageSeconds;
    public final int bottleneckKbps;
    /** This list and the next two have two items. The second is the favoured queue's. */
    public final List<Integer> queues;

    public final List<Integer> dscp;
    public final List<Integer> guaranteedKbps;
    public final int meterKbps;
    public final int maxMillis;
    public final int rules;
    public final int minRulesPerSecond;
    public final int minRules;

    public RunPlan(Input body, ProbeLimits limits) {
        experiment = body.field("experiment").oneOf(Experiment.class);
        body.withFields(
                Stream.concat(COMMON.stream(), experiment.settings.stream()).toArray(String[]::new));
        source = AgentTokens.name(body.field("source"));
        sink = AgentTokens.name(body.field("sink"));
        if (source.equals(sink)) {
            throw body.field("sink").invalid("must be another agent than the source");
        }
        port = body.field("port").optional(Addresses::switchPort);
        boolean fills = experiment == Experiment.TABLE_CAPACITY;
        if (fills && !body.field("fillTable").optional(Input::bool).orElse(false)) {
            throw body.field("fillTable").invalid("must be true: the switch takes no new rule while its table is full");
        }
        trials = body.integerOr("trials", fills ? 1 : 3, 1, fills ? 3 : MAX_TRIALS);
        stageSeconds = body.integerOr("stageSeconds", 30, 3, 300);
        if (experiment.hasStages() && trials * STAGES * stageSeconds > limits.maxSeconds) {
            throw body.field("trials")
                    .invalid(trials + " times " + STAGES + " stages of " + stageSeconds + " s exceed the limit of "
                            + limits.maxSeconds + " s");
        }
        bottleneckKbps = body.integerOr("bottleneckKbps", Math.min(10_000, limits.maxKbps), 1_000, limits.maxKbps);
        queues = pair(body.field("queues"), 0, 65_535, List.of(0, 1));
        dscp = pair(body.field("dscp"), 0, MAX_DSCP, Lists.transform(queues, n -> n * DSCP_PER_QUEUE));
        int tenth = bottleneckKbps / 10;
        guaranteedKbps =
                pair(body.field("guaranteedKbps"), 100, bottleneckKbps, List.of(tenth, bottleneckKbps - tenth));
        checkQueues(body);
        meterKbps = body.integerOr("meterKbps", Math.min(4_000, limits.maxKbps), 500, limits.maxKbps);
        maxMillis = body.integerOr("maxMillis", 20, 1, 1_000);
        rules = fills ? body.integerOr("rules", 20_000, 10, MAX_RULES) : body.integerOr("rules", 200, 10, 2_000);
        minRulesPerSecond = body.integerOr("minRulesPerSecond", 100, 1, 1_000_000);
        minRules = body.integerOr("minRules", 1_000, 1, MAX_RULES);
    }

    /** The settings that this experiment has, with their defaults filled in. */
    public ObjectNode settings() {
        ObjectNode all = Json.object().put("stageSeconds", stageSeconds).put("bottleneckKbps", bottleneckKbps);
        queues.forEach(all.putArray("queues")::add);
        dscp.forEach(all.putArray("dscp")::add);
        guaranteedKbps.forEach(all.putArray("guaranteedKbps")::add);
        return all.put("meterKbps", meterKbps)
                .put("maxMillis", maxMillis)
                .put("rules", rules)
                .put("minRulesPerSecond", minRulesPerSecond)
                .put("minRules", minRules)
                .retain(experiment.settings)
                .put("trials", trials);
    }

    private void checkQueues(Input body) {
        if (queues.get(0).equals(queues.get(1))) {
            throw body.field("queues").invalid("must be two different queues");
        }
        if (Collections.max(dscp) > MAX_DSCP) {
            throw body.field("dscp").invalid("required for a queue above " + MAX_DSCP / DSCP_PER_QUEUE);
        }
        if (dscp.get(0).equals(dscp.get(1))) {
            throw body.field("dscp").invalid("must be two different values");
        }
        if (guaranteedKbps.get(0) + guaranteedKbps.get(1) > bottleneckKbps) {
            throw body.field("guaranteedKbps").invalid("add up to more than the bottleneck's " + bottleneckKbps);
        }
    }

    private static List<Integer> pair(Input input, int min, int max, List<Integer> otherwise) {
        List<Integer> pair = input.isPresent() ? input.list(2, in -> in.integer(min, max)) : otherwise;
        if (pair.size() != 2) {
            throw input.invalid("expected two numbers, one for each queue");
        }
        return List.copyOf(pair);
    }
}

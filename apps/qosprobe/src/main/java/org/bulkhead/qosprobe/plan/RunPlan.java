package org.bulkhead.qosprobe.plan;

import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.qosprobe.api.Experiment;
import org.bulkhead.qosprobe.api.ProbeLimits;
import org.bulkhead.qosprobe.api.ProbeRequest;
import org.bulkhead.runtime.api.ApiException;
import org.onosproject.net.ConnectPoint;

/** A request that has been checked, with its defaults filled in. */
public final class RunPlan {
    public static final int STAGES = 3;
    public static final int MAX_RULES = 50_000;
    public static final int MAX_TRIALS = 50;
    private static final int MAX_DSCP = 63;
    /** Queue N is class selector N, as on most switches. */
    private static final int DSCP_PER_QUEUE = 8;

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

    public RunPlan(ProbeRequest request, ProbeLimits limits) {
        experiment = request.experiment;
        source = AgentTokens.name(UserInput.named("source", request.source));
        sink = AgentTokens.name(UserInput.named("sink", request.sink));
        require(!source.equals(sink), "sink", "must be another agent than the source");
        port = Optional.ofNullable(request.port);
        boolean fills = experiment == Experiment.TABLE_CAPACITY;
        require(
                !fills || request.fillTable,
                "fillTable",
                "must be true: the switch takes no new rule while its table is full");
        trials = number("trials", request.trials, fills ? 1 : 3, 1, fills ? 3 : MAX_TRIALS);
        stageSeconds = number("stageSeconds", request.stageSeconds, 30, 3, 300);
        if (experiment.hasStages() && trials * STAGES * stageSeconds > limits.maxSeconds) {
            throw ApiException.invalid(
                    "trials",
                    trials + " times " + STAGES + " stages of " + stageSeconds + " s exceed the limit of "
                            + limits.maxSeconds + " s");
        }
        int maxKbps = limits.maxKbps;
        bottleneckKbps = number("bottleneckKbps", request.bottleneckKbps, Math.min(10_000, maxKbps), 1_000, maxKbps);
        queues = pair("queues", request.queues, List.of(0, 1), 0, 65_535);
        dscp = pair("dscp", request.dscp, Lists.transform(queues, n -> n * DSCP_PER_QUEUE), 0, MAX_DSCP);
        List<Integer> shares = List.of(bottleneckKbps / 10, bottleneckKbps - bottleneckKbps / 10);
        guaranteedKbps = pair("guaranteedKbps", request.guaranteedKbps, shares, 100, bottleneckKbps);
        checkQueues();
        meterKbps = number("meterKbps", request.meterKbps, Math.min(4_000, maxKbps), 500, maxKbps);
        maxMillis = number("maxMillis", request.maxMillis, 20, 1, 1_000);
        rules = number("rules", request.rules, fills ? 20_000 : 200, 10, fills ? MAX_RULES : 2_000);
        minRulesPerSecond = number("minRulesPerSecond", request.minRulesPerSecond, 100, 1, 1_000_000);
        minRules = number("minRules", request.minRules, 1_000, 1, MAX_RULES);
    }

    /** The settings that this experiment has. */
    public Map<String, Object> settings() {
        Map<String, Object> all = new LinkedHashMap<>();
        all.put("stageSeconds", stageSeconds);
        all.put("bottleneckKbps", bottleneckKbps);
        all.put("queues", queues);
        all.put("dscp", dscp);
        all.put("guaranteedKbps", guaranteedKbps);
        all.put("meterKbps", meterKbps);
        all.put("maxMillis", maxMillis);
        all.put("rules", rules);
        all.put("minRulesPerSecond", minRulesPerSecond);
        all.put("minRules", minRules);
        all.keySet().retainAll(experiment.settings);
        all.put("trials", trials);
        return all;
    }

    private void checkQueues() {
        require(!queues.get(0).equals(queues.get(1)), "queues", "must be two different queues");
        require(Collections.max(dscp) <= MAX_DSCP, "dscp", "required for a queue above " + MAX_DSCP / DSCP_PER_QUEUE);
        require(!dscp.get(0).equals(dscp.get(1)), "dscp", "must be two different values");
        int total = guaranteedKbps.get(0) + guaranteedKbps.get(1);
        require(total <= bottleneckKbps, "guaranteedKbps", "add up to more than the bottleneck's " + bottleneckKbps);
    }

    private static List<Integer> pair(String field, List<Integer> given, List<Integer> usual, int min, int max) {
        if (given == null) {
            return List.copyOf(usual);
        }
        require(given.size() == 2, field, "expected two numbers, one for each queue");
        return List.of(
                number(field + "[0]", given.get(0), 0, min, max), number(field + "[1]", given.get(1), 0, min, max));
    }

    private static int number(String field, Integer given, int usual, int min, int max) {
        return given == null ? usual : UserInput.named(field, given.toString()).integer(min, max);
    }

    private static void require(boolean condition, String field, String cause) {
        if (!condition) {
            throw ApiException.invalid(field, cause);
        }
    }
}

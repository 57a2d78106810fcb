package org.bulkhead.isolation.web;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.ConnectionTrace;
import org.bulkhead.isolation.api.Decision;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.IndexTableId;

/** A trace in a reply. */
@RequiredArgsConstructor
public final class TraceView {
    @RequiredArgsConstructor
    public static final class RuleView {
        @JsonProperty("switch")
        public final DeviceId device;

        public final String cookie;
        public final int table;
        public final int priority;
        public final int hardTimeout;
        public final List<String> match;
        public final List<String> actions;
    }

    @JsonUnwrapped
    public final TupleView tuple;

    @JsonProperty("verdict")
    public final String outcome;

    @JsonUnwrapped
    public final Decision decision;

    public final String reason;
    public final Optional<String> obstacle;

    @JsonUnwrapped
    public final RouteView route;

    public final List<String> warnings;
    public final List<RuleView> rules;

    public static TraceView of(ConnectionTrace trace) {
        return new TraceView(
                TupleView.of(trace.connection),
                trace.decision.allows() ? "allow" : "deny",
                trace.decision,
                trace.decision.reason(),
                trace.obstacle,
                trace.route.map(RouteView::of).orElse(RouteView.NONE),
                trace.warnings,
                Lists.transform(trace.rules, TraceView::view));
    }

    private static RuleView view(FlowRule rule) {
        return new RuleView(
                rule.deviceId(),
                "0x" + Long.toHexString(rule.id().value()),
                ((IndexTableId) rule.table()).id(),
                rule.priority(),
                rule.hardTimeout(),
                Lists.transform(List.copyOf(rule.selector().criteria()), Object::toString),
                Lists.transform(rule.treatment().allInstructions(), Object::toString));
    }
}

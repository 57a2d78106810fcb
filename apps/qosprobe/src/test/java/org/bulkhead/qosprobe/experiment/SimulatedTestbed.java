package org.bulkhead.qosprobe.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import org.bulkhead.qosprobe.ProbeFixtures;
import org.bulkhead.qosprobe.analysis.AgentSamples;
import org.bulkhead.qosprobe.analysis.TrialRecording;
import org.bulkhead.qosprobe.plan.ProbeHost;
import org.bulkhead.qosprobe.plan.ProbeRoute;
import org.bulkhead.qosprobe.plan.ProbeRules;
import org.bulkhead.qosprobe.plan.ProbeTask;
import org.bulkhead.runtime.api.Json;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.TcpPortCriterion;
import org.onosproject.net.flow.criteria.UdpPortCriterion;
import org.onosproject.net.flow.instructions.Instruction;
import org.onosproject.net.flow.instructions.Instructions;
import org.onosproject.net.meter.MeterId;

/**
 * One switch between two agents, as rates instead of packets. It goes by the rules that it is given, and shows
 * behaviour that Open vSwitch cannot, such as a working set_queue or a rule that forwards late.
 */
final class SimulatedTestbed implements Testbed {
    private static final int TICK = 50;

    boolean readsSetQueue = true;
    boolean readsDscp;
    boolean refusesSetQueue;
    /** As when ONOS handles the errors after the barrier reply. */
    boolean refusesUnnoticed;

    double portKbps = 10_000;
    /** Queue 1's part of a full port, by the seconds since the trial began. */
    DoubleUnaryOperator favoured = seconds -> 0.9;
    /** The part of their rate that the flows reach, likewise. */
    DoubleUnaryOperator effort = seconds -> 1;

    double meterFactor = 1;
    double lagMillis = 2;
    int capacity = Integer.MAX_VALUE;
    /** Rules beyond this many are accepted, and forward nothing. */
    int working = Integer.MAX_VALUE;

    /** Every rule since the last clearing, in order, with the time at which it takes effect. */
    private final List<Map.Entry<FlowRule, Double>> table = new ArrayList<>();

    private final ProbeHost sink = ProbeFixtures.host(2, ProbeFixtures.SWITCH);
    private final ProbeRoute route = ProbeRoute.over(
                    ProbeFixtures.host(1, ProbeFixtures.SWITCH), List.of(), sink, sink.port)
            .orElseThrow();
    private boolean wasFull;
    private double now;
    private double start;
    private int meterKbps;
    private ProbeTask task;

    @Override
    public double now() {
        return now;
    }

    @Override
    public void sleepUntil(double time) {
        now = Math.max(now, time);
    }

    @Override
    public ProbeTask newTask(int seconds, int stepMillis) {
        return new ProbeTask(0, seconds, stepMillis);
    }

    @Override
    public ProbeRules rules(ProbeTask of) {
        return new ProbeRules(ProbeFixtures.APP, route, of, true);
    }

    @Override
    public Confirmation offer(List<FlowRule> rules) {
        now += rules.size();
        Set<FlowRule> refused = new HashSet<>();
        for (FlowRule rule : rules) {
            assertThat(rule.hardTimeout()).isBetween(1, 1_000);
            if (table.size() >= capacity || refusesSetQueue && has(rule, Instructions.setQueue(1, null))) {
                refused.add(rule);
            } else {
                table.add(Map.entry(rule, table.size() < working ? now + lagMillis : Double.MAX_VALUE));
            }
        }
        wasFull |= !refused.isEmpty() && table.size() >= capacity;
        return new Confirmation(now, refusesUnnoticed ? Set.of() : refused, wasFull);
    }

    @Override
    public Optional<MeterId> meter(int kbps) {
        meterKbps = kbps;
        return Optional.of(MeterId.meterId(1)).filter(any -> meterFactor > 0);
    }

    @Override
    public List<Long> readTable() {
        return table.stream().map(entry -> entry.getKey().id().value()).collect(Collectors.toList());
    }

    @Override
    public double start(ProbeTask next) {
        task = next;
        start = now + 1_000;
        return start;
    }

    @Override
    public TrialRecording collect() {
        JsonNode asked = Json.tree(task);
        ObjectNode sent = Json.object().put("clockErrorMillis", 0.5);
        ObjectNode arrived = Json.object();
        for (int flow = 0; flow < task.flows.size(); flow++) {
            record(
                    asked.get("flows"),
                    flow,
                    sent.withArray("flows").addObject(),
                    arrived.withArray("flows").addObject());
        }
        sent.set("streams", Json.tree(ImmutableList.copyOf(Iterables.transform(asked.get("streams"), this::echo))));
        return new TrialRecording(
                task, Json.decode(sent, AgentSamples.class), Json.decode(arrived, AgentSamples.class), start);
    }

    @Override
    public void clear() {
        table.clear();
        wasFull = false;
    }

    private void record(JsonNode flows, int flow, ObjectNode source, ObjectNode end) {
        boolean udp = flows.get(flow).get("udp").asBoolean();
        int payload = udp ? 1400 : 1448;
        double bytesPerKbps = TICK / 8.0 * payload / (udp ? 1442 : 1514);
        double sent = 0;
        double read = 0;
        source.put("payloadBytes", payload);
        for (double at = 0; at <= 1000 * task.seconds; at += TICK) {
            source.withArray("bytes").addArray().add(start + at).add(sent);
            source.withArray("duplicates").addArray().add(start + at).add(at / 1000);
            end.withArray("bytes").addArray().add(start + at).add(read);
            if (!udp) {
                end.withArray("packets").addArray().add(start + at).add(read / payload);
            }
            sent += bytesPerKbps * offered(flows.get(flow), at);
            read += bytesPerKbps * kbps(flows.get(flow), flows.path(1 - flow), at + TICK / 2.0);
        }
    }

    private double kbps(JsonNode flow, JsonNode other, double at) {
        double share = 1;
        if (offered(other, at) > 0) {
            boolean mine = isFavoured(ruleOf(flow, at));
            double part = favoured.applyAsDouble(at / 1000);
            boolean udp = flow.get("udp").asBoolean();
            double together = udp == other.get("udp").asBoolean() ? 0.5 : udp ? 1 : 0;
            share = mine == isFavoured(ruleOf(other, at)) ? together : mine ? part : 1 - part;
        }
        boolean metered = ruleOf(flow, at).treatment().metered() != null;
        return Math.min(metered ? meterFactor * meterKbps : offered(flow, at), share * portKbps)
                * effort.applyAsDouble(at / 1000);
    }

    private static double offered(JsonNode flow, double at) {
        return at < flow.path("afterMillis").asInt() ? 0 : flow.path("kbps").asInt();
    }

    private FlowRule ruleOf(JsonNode flow, double at) {
        Criterion.Type field = flow.get("udp").asBoolean() ? Criterion.Type.UDP_DST : Criterion.Type.TCP_DST;
        return inForce(field, flow.get("port").asInt(), at).orElseThrow();
    }

    private ObjectNode echo(JsonNode stream) {
        ObjectNode result = Json.object();
        for (int i = 0; i < stream.get("count").asInt(); i++) {
            double at = stream.get("afterMillis").asInt()
                    + i * stream.get("everyMillis").asInt();
            Optional<FlowRule> rule =
                    inForce(Criterion.Type.UDP_SRC, stream.get("sourcePort").asInt(), at);
            boolean behindFlood =
                    task.flows.size() > 0 && rule.filter(this::isFavoured).isEmpty();
            boolean relayed = rule.filter(one -> has(one, Instructions.createOutput(PortNumber.CONTROLLER)))
                    .isPresent();
            boolean lost = rule.isEmpty() || behindFlood && i % 2 == 0;
            result.withArray("sent").add(start + at);
            result.withArray("rttMillis")
                    .add(lost ? null : Double.valueOf(behindFlood ? 70 : relayed ? 1 + lagMillis : 1));
            if (!lost && stream.get("untilAnswered").asBoolean()) {
                break;
            }
        }
        return result;
    }

    private Optional<FlowRule> inForce(Criterion.Type field, int port, double at) {
        return Lists.reverse(table).stream()
                .filter(entry -> entry.getValue() <= start + at)
                .map(Map.Entry::getKey)
                .filter(rule -> port(rule.selector().getCriterion(field)) == port)
                .findFirst();
    }

    private static int port(Criterion match) {
        if (match instanceof TcpPortCriterion) {
            return ((TcpPortCriterion) match).tcpPort().toInt();
        }
        return match == null ? 0 : ((UdpPortCriterion) match).udpPort().toInt();
    }

    private boolean isFavoured(FlowRule rule) {
        return readsSetQueue && has(rule, Instructions.setQueue(1, null))
                || readsDscp && has(rule, Instructions.modIpDscp((byte) 8));
    }

    private static boolean has(FlowRule rule, Instruction action) {
        return rule.treatment().immediate().contains(action);
    }
}

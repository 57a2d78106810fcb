package org.bulkhead.onoscompat.api;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.Ethernet;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleEvent;
import org.onosproject.net.flow.FlowRuleListener;
import org.onosproject.net.flow.FlowRuleOperations;
import org.onosproject.net.flow.FlowRuleOperationsContext;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.instructions.Instructions;
import org.onosproject.net.packet.PacketPriority;
import org.onosproject.net.packet.PacketRequest;
import org.onosproject.net.packet.PacketService;

/** Keeps the rules that bring unmatched frames to the controller. ONOS shares them among the apps that ask. */
@Workaround(
        versions = "2.5.0 to 2.7.0",
        test = "test_isolation_stale_access.py::test_only_intercepts_that_an_app_still_asks_for_come_back")
@RequiredArgsConstructor
public final class InterceptKeeper implements AutoCloseable {
    private static final Map<TrafficSelector, PacketPriority> INTERCEPTS = Map.of(
            ofType(Ethernet.TYPE_ARP),
            PacketPriority.CONTROL,
            ofType(Ethernet.TYPE_IPV4),
            PacketPriority.LOWEST,
            ofType(Ethernet.TYPE_IPV6),
            PacketPriority.LOWEST,
            DefaultTrafficSelector.emptySelector(),
            PacketPriority.LOWEST);

    private final PacketService packets;
    private final FlowRuleService flows;
    private final DeviceService devices;
    private final ApplicationId app;
    private final FlowRuleListener listener = this::onRule;
    private final Set<FlowRule> removed = ConcurrentHashMap.newKeySet();

    public void start() {
        INTERCEPTS.forEach((selector, priority) -> packets.requestPackets(selector, priority, app));
        flows.addListener(listener);
    }

    /**
     * ONOS puts back what is deleted on the switch, but not what is deleted through ONOS itself. It does that to the
     * rules of a poll during which a switch has no master, and a switch without its intercepts of LLDP loses its links.
     * So this restores those of every app. Call it about once a second; it reads ONOS's storage.
     */
    public void restore() {
        List<FlowRule> due = List.copyOf(removed);
        if (due.isEmpty()) {
            return;
        }
        List<PacketRequest> requests = packets.getRequests();
        for (FlowRule rule : due) {
            removed.remove(rule);
            // A switch that is away gets them all when it returns.
            if (devices.isAvailable(rule.deviceId()) && requests.stream().anyMatch(each -> serves(rule, each))) {
                putBack(rule);
            }
        }
    }

    @Override
    public void close() {
        flows.removeListener(listener);
    }

    /** For the whole cluster. */
    public void cancel() {
        INTERCEPTS.forEach((selector, priority) -> packets.cancelPackets(selector, priority, app));
    }

    private void onRule(FlowRuleEvent event) {
        FlowRule rule = event.subject();
        if (event.type() == FlowRuleEvent.Type.RULE_REMOVED && rule.appId() != app.id() && sendsToController(rule)) {
            removed.add(new DefaultFlowRule(rule));
        }
    }

    private static boolean serves(FlowRule rule, PacketRequest request) {
        return request.selector().equals(rule.selector())
                && request.priority().priorityValue() == rule.priority()
                && request.deviceId().map(rule.deviceId()::equals).orElse(true);
    }

    private void putBack(FlowRule rule) {
        flows.apply(FlowRuleOperations.builder().add(rule).build(new FlowRuleOperationsContext() {
            @Override
            public void onError(FlowRuleOperations failed) {
                removed.add(rule);
            }
        }));
    }

    private static boolean sendsToController(FlowRule rule) {
        return rule.treatment().allInstructions().contains(Instructions.createOutput(PortNumber.CONTROLLER));
    }

    private static TrafficSelector ofType(short type) {
        return DefaultTrafficSelector.builder().matchEthType(type).build();
    }
}

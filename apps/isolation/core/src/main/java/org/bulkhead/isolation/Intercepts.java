package org.bulkhead.isolation;

import java.util.Map;
import org.onlab.packet.Ethernet;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleEvent;
import org.onosproject.net.flow.FlowRuleListener;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.flow.instructions.Instructions;
import org.onosproject.net.packet.PacketPriority;
import org.onosproject.net.packet.PacketService;

/** Keeps the rules that bring unmatched frames to the controller. ONOS shares them among the apps that ask. */
final class Intercepts implements AutoCloseable {
    private static final Map<TrafficSelector, PacketPriority> WANTED = Map.of(
            ofType(Ethernet.TYPE_ARP), PacketPriority.CONTROL,
            ofType(Ethernet.TYPE_IPV4), PacketPriority.REACTIVE,
            ofType(Ethernet.TYPE_IPV6), PacketPriority.REACTIVE);

    private final PacketService packets;
    private final FlowRuleService flows;
    private final ApplicationId app;
    private final FlowRuleListener listener = this::restore;

    Intercepts(PacketService packets, FlowRuleService flows, ApplicationId app) {
        this.packets = packets;
        this.flows = flows;
        this.app = app;
    }

    void start() {
        WANTED.forEach((selector, priority) -> packets.requestPackets(selector, priority, app));
        flows.addListener(listener);
    }

    @Override
    public void close() {
        flows.removeListener(listener);
    }

    /** For the whole cluster. Close first, or the rules would be put back. */
    void cancel() {
        WANTED.forEach((selector, priority) -> packets.cancelPackets(selector, priority, app));
    }

    /** ONOS puts back what is deleted on the switch, but not what is deleted through ONOS itself. */
    private void restore(FlowRuleEvent event) {
        FlowRule rule = event.subject();
        PacketPriority priority = event.type() == FlowRuleEvent.Type.RULE_REMOVED ? WANTED.get(rule.selector()) : null;
        if (priority != null && priority.priorityValue() == rule.priority() && sendsToController(rule)) {
            flows.applyFlowRules(new DefaultFlowRule(rule));
        }
    }

    private static boolean sendsToController(FlowRule rule) {
        return rule.treatment().allInstructions().contains(Instructions.createOutput(PortNumber.CONTROLLER));
    }

    private static TrafficSelector ofType(short type) {
        return DefaultTrafficSelector.builder().matchEthType(type).build();
    }
}

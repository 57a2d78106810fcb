package org.bulkhead.isolation;

import com.google.common.util.concurrent.RateLimiter;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.bulkhead.common.flow.Band;
import org.bulkhead.common.flow.RuleInstaller;
import org.bulkhead.common.onos.FlowRuleSouthbound;
import org.onosproject.event.EventDeliveryService;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.DefaultFlowEntry;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleEvent;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.FlowRuleStore;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.projectfloodlight.openflow.protocol.OFVersion;

/**
 * A southbound for a single node, which spares ONOS most FLOW_REMOVED messages under load. ONOS asks for one with every
 * rule and consults its storage about each, which costs more than placing and removing the rule.
 *
 * <p>So a rule is first overwritten by a {@link StandIns stand-in} that asks for none. ONOS then removes and confirms
 * it as ever, so access ends whatever becomes of the stand-in. Lastly it is struck from ONOS's store, which the message
 * would have done.
 */
final class QuietRemoval implements RuleInstaller.Southbound {
    /** Up to this rate, the switches are spared the stand-ins instead. */
    private static final double REPORTS_A_SECOND = 500;

    private final RateLimiter reports = RateLimiter.create(REPORTS_A_SECOND);
    private final RuleInstaller.Southbound onos;
    private final FlowRuleStore store;
    private final EventDeliveryService events;
    private final OpenFlowController controller;
    private final Executor loop;

    QuietRemoval(
            FlowRuleService flows,
            FlowRuleStore store,
            EventDeliveryService events,
            OpenFlowController controller,
            Executor loop) {
        // Its answers stay on ONOS's threads at first, because the store may make them wait.
        this.onos = new FlowRuleSouthbound(flows, Runnable::run);
        this.store = store;
        this.events = events;
        this.controller = controller;
        this.loop = loop;
    }

    @Override
    public void send(List<FlowRule> rules, boolean add, Consumer<Set<FlowRule>> done) {
        List<FlowEntry> silenced = add || reports.tryAcquire(rules.size()) ? List.of() : silence(rules);
        onos.send(rules, add, failures -> {
            try {
                if (failures.isEmpty()) {
                    silenced.forEach(this::strike);
                }
            } finally {
                loop.execute(() -> done.accept(failures));
            }
        });
    }

    @Override
    public boolean disown(DeviceId device, Set<FlowRule> rules) {
        return onos.disown(device, rules);
    }

    /** The entries are dated now, and the store keeps a rule that is added later. So a late answer strikes no new one. */
    private List<FlowEntry> silence(List<FlowRule> rules) {
        OpenFlowSwitch sw =
                controller.getSwitch(Dpid.dpid(rules.get(0).deviceId().uri()));
        if (sw == null || sw.factory().getVersion() != OFVersion.OF_13) {
            return List.of();
        }
        // Not a bypass, whose last counters fwoffload reads from the message.
        List<FlowEntry> entries = rules.stream()
                .filter(rule -> rule.priority() == Band.CONNECTION.priority())
                .map(DefaultFlowEntry::new)
                .collect(Collectors.toList());
        if (!entries.isEmpty()) {
            sw.sendMsg(StandIns.of(entries, sw.factory()));
        }
        return entries;
    }

    private void strike(FlowEntry entry) {
        FlowRuleEvent removed = store.removeFlowRule(entry);
        if (removed != null) {
            events.post(removed);
        }
    }
}

package org.bulkhead.isolation;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.bulkhead.common.flow.RuleInstaller;
import org.bulkhead.common.onos.FlowRuleSouthbound;
import org.onosproject.event.EventDeliveryService;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleEvent;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.FlowRuleStore;
import org.onosproject.net.flow.StoredFlowEntry;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.projectfloodlight.openflow.protocol.OFFlowAdd;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFVersion;

/**
 * A southbound for a single node, which spares ONOS most of the work of removing rules under load.
 *
 * <p>ONOS asks for a FLOW_REMOVED with every rule and consults its storage about each, which costs more than placing
 * and removing the rule. So a rule is first overwritten by a {@link StandIns stand-in} that asks for none. Once its
 * removal is confirmed, it is struck from ONOS's store, which the message would have done.
 *
 * <p>Where {@link OnosPolls ONOS's polls} allow it, the deletions go past ONOS too, all but one of each batch. That one
 * brings the barrier that confirms them all.
 */
final class QuietRemoval implements RuleInstaller.Southbound {
    /** Up to this rate, the switches are spared the stand-ins instead. */
    private static final int REPORTS_A_SECOND = 500;

    private final Strain removals = new Strain(REPORTS_A_SECOND);
    private final RuleInstaller.Southbound onos;
    private final FlowRuleStore store;
    private final EventDeliveryService events;
    private final OpenFlowController controller;
    private final OnosPolls polls;
    private final Executor loop;
    private final Executor worker;
    private final LongSupplier clock;

    /** The store may make a thread wait, so it is used from the worker and from ONOS's threads, never from the loop. */
    QuietRemoval(
            FlowRuleService flows,
            FlowRuleStore store,
            EventDeliveryService events,
            OpenFlowController controller,
            OnosPolls polls,
            Executor loop,
            Executor worker,
            LongSupplier clock) {
        this.onos = new FlowRuleSouthbound(flows, Runnable::run);
        this.store = store;
        this.events = events;
        this.controller = controller;
        this.polls = polls;
        this.loop = loop;
        this.worker = worker;
        this.clock = clock;
    }

    @Override
    public void send(List<FlowRule> rules, boolean add, Consumer<Set<FlowRule>> done) {
        long now = clock.getAsLong();
        DeviceId device = rules.get(0).deviceId();
        removals.add(add ? 0 : rules.size(), now);
        OpenFlowSwitch sw = !add && removals.isHigh(now) ? channelTo(device) : null;
        boolean pastOnos = sw != null && polls.stayAway(device, now);
        polls.count(device, pastOnos ? 1 : rules.size(), now);
        Consumer<Set<FlowRule>> answer = failures -> loop.execute(() -> done.accept(failures));
        if (sw == null) {
            onos.send(rules, add, answer);
        } else {
            worker.execute(() -> removeQuietly(rules, sw, pastOnos, answer));
        }
    }

    @Override
    public boolean disown(DeviceId device, Set<FlowRule> rules) {
        return onos.disown(device, rules);
    }

    private void removeQuietly(
            List<FlowRule> rules, OpenFlowSwitch sw, boolean pastOnos, Consumer<Set<FlowRule>> answer) {
        List<FlowEntry> silenced = new ArrayList<>();
        List<OFMessage> messages = new ArrayList<>();
        List<FlowRule> forOnos = new ArrayList<>();
        for (FlowRule rule : rules) {
            OFFlowAdd standIn = StandIns.of(rule, sw.factory());
            FlowEntry entry = standIn == null ? null : store.getFlowEntry(rule);
            if (!(entry instanceof StoredFlowEntry)) {
                forOnos.add(rule);
                continue;
            }
            messages.add(standIn);
            // ONOS gets the first that it has stored. For any other it would send no barrier.
            if (pastOnos && !silenced.isEmpty()) {
                announceRemoval((StoredFlowEntry) entry);
                messages.add(StandIns.deletion(standIn, sw.factory()));
            } else {
                forOnos.add(rule);
            }
            silenced.add(entry);
        }
        if (!messages.isEmpty()) {
            sw.sendMsg(messages);
        }
        onos.send(forOnos, false, failures -> {
            // A barrier on a new channel says nothing of what was sent on the old.
            boolean confirmed = failures.isEmpty() && channelTo(rules.get(0).deviceId()) == sw;
            try {
                if (confirmed) {
                    silenced.forEach(this::strike);
                }
            } finally {
                answer.accept(confirmed ? Set.of() : Set.copyOf(rules));
            }
        });
    }

    /** Null if there is none that speaks OpenFlow 1.3. */
    private OpenFlowSwitch channelTo(DeviceId device) {
        OpenFlowSwitch sw = controller.getSwitch(Dpid.dpid(device.uri()));
        return sw != null && sw.factory().getVersion() == OFVersion.OF_13 ? sw : null;
    }

    /** Or ONOS would put the rule back on finding it gone, and would keep its statistics for ever. */
    private void announceRemoval(StoredFlowEntry entry) {
        entry.setState(FlowEntry.FlowEntryState.PENDING_REMOVE);
        events.post(new FlowRuleEvent(FlowRuleEvent.Type.RULE_REMOVE_REQUESTED, entry));
    }

    /** The store keeps a rule that was added later than this entry, so a late answer strikes no new one. */
    private void strike(FlowEntry entry) {
        FlowRuleEvent removed = store.removeFlowRule(entry);
        if (removed != null) {
            events.post(removed);
        }
    }
}

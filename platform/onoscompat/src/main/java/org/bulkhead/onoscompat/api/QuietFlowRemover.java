package org.bulkhead.onoscompat.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import lombok.RequiredArgsConstructor;
import org.onosproject.event.EventDeliveryService;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleEvent;
import org.onosproject.net.flow.FlowRuleStore;
import org.onosproject.net.flow.StoredFlowEntry;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.projectfloodlight.openflow.protocol.OFFlowAdd;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFVersion;

/**
 * A sender for a single node, which spares ONOS most of the work of removing rules under load.
 *
 * <p>ONOS asks for a FLOW_REMOVED with every rule and consults its storage about each, which costs more than placing
 * and removing the rule. So a rule is first overwritten by a {@link PlaceholderFlows placeholder} that asks for none. Once its
 * removal is confirmed, it is removed from ONOS's store, which the message would have done.
 *
 * <p>Where {@link PollSuppression ONOS's polls} allow it, the deletions go past ONOS too, all but one of each batch. That one
 * brings the barrier that confirms them all.
 */
@RequiredArgsConstructor
@Workaround(versions = "2.5.0 to 2.7.0", test = "QuietFlowRemoverTest")
public final class QuietFlowRemover implements FlowSender {
    /** Up to this rate, removals go through ONOS without placeholders. */
    private static final int REPORTS_A_SECOND = 500;

    private final RateThreshold removals = new RateThreshold(REPORTS_A_SECOND);
    private final FlowSender onos;
    /** The flows whose FLOW_REMOVED no app needs. */
    private final Predicate<FlowRule> unreported;

    private final FlowRuleStore store;
    private final EventDeliveryService events;
    private final OpenFlowController controller;
    private final PollSuppression polls;

    /** The store may make a thread wait, so it is never used from the caller's. */
    private final Executor worker;

    private final LongSupplier clock;

    @Override
    public void send(List<FlowRule> rules, boolean add, Consumer<Set<FlowRule>> done) {
        long now = clock.getAsLong();
        DeviceId device = rules.get(0).deviceId();
        removals.add(add ? 0 : rules.size(), now);
        OpenFlowSwitch sw = !add && removals.isHigh(now) ? channelTo(device) : null;
        boolean pastOnos = sw != null && polls.isSuppressed(device, now);
        polls.count(device, pastOnos ? 1 : rules.size(), now);

        if (sw == null) {
            onos.send(rules, add, done);
        } else {
            worker.execute(() -> removeQuietly(rules, sw, pastOnos, done));
        }
    }

    private void removeQuietly(
            List<FlowRule> rules, OpenFlowSwitch sw, boolean pastOnos, Consumer<Set<FlowRule>> answer) {
        List<FlowEntry> silenced = new ArrayList<>();
        List<OFMessage> messages = new ArrayList<>();
        List<FlowRule> forOnos = new ArrayList<>();
        for (FlowRule rule : rules) {
            OFFlowAdd placeholder = unreported.test(rule) ? PlaceholderFlows.of(rule, sw.factory()) : null;
            FlowEntry entry = placeholder == null ? null : store.getFlowEntry(rule);
            if (!(entry instanceof StoredFlowEntry)) {
                forOnos.add(rule);
                continue;
            }
            messages.add(placeholder);
            // ONOS gets the first that it has stored. For any other it would send no barrier.
            if (pastOnos && !silenced.isEmpty()) {
                announceRemoval((StoredFlowEntry) entry);
                messages.add(PlaceholderFlows.deletion(placeholder, sw.factory()));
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
                    silenced.forEach(this::removeFromStore);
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

    /** The store keeps a rule that was added later than this entry, so a late reply does not remove a new one. */
    private void removeFromStore(FlowEntry entry) {
        FlowRuleEvent removed = store.removeFlowRule(entry);
        if (removed != null) {
            events.post(removed);
        }
    }
}

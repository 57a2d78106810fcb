package org.bulkhead.qosprobe.onos;

import com.google.common.collect.Streams;
import com.google.common.util.concurrent.MoreExecutors;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import org.bulkhead.common.onos.DropMeters;
import org.bulkhead.common.onos.FlowRuleSouthbound;
import org.bulkhead.qosprobe.plan.Route;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.meter.Meter;
import org.onosproject.net.meter.MeterService;
import org.onosproject.net.meter.MeterState;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.projectfloodlight.openflow.protocol.OFMessage;

/** The app's hold on the switches. Whatever it has there that no run accounts for, it removes. */
public final class Switches implements OpenFlowEventListener {
    final ApplicationId app;
    final FlowRuleSouthbound southbound;
    final DropMeters meters;
    final OpenFlowController controller;
    final DoubleSupplier clock;
    /** Empty on a single node. */
    final Optional<Custody> custody;

    final Set<SwitchAccess> open = ConcurrentHashMap.newKeySet();
    private final FlowRuleService flows;
    /** Whether the last sweep found something, or a run has ended since. Looking costs a pass over all rules. */
    private boolean untidy = true;

    public Switches(
            ApplicationId app,
            FlowRuleService flows,
            MeterService meters,
            OpenFlowController controller,
            Optional<Custody> custody,
            DoubleSupplier clock) {
        this.custody = custody;
        this.app = app;
        this.flows = flows;
        this.meters = new DropMeters(meters, app, Meter.Unit.KB_PER_SEC);
        this.controller = controller;
        this.clock = clock;
        southbound = new FlowRuleSouthbound(flows, MoreExecutors.directExecutor());
    }

    synchronized SwitchAccess open(Route route, boolean relaysPacketIns) {
        SwitchAccess access = new SwitchAccess(this, route, relaysPacketIns);
        open.add(access);
        untidy = true;
        return access;
    }

    /** Removes what a killed controller left, and what a switch was away for. Call it every few seconds. */
    public synchronized void sweep() {
        if (!untidy || !open.isEmpty()) {
            return;
        }
        List<Meter> left = meters.all().stream()
                .filter(meter -> meter.state() != MeterState.PENDING_REMOVE)
                .collect(Collectors.toList());
        boolean hasRules = Streams.stream(flows.getFlowEntriesById(app))
                .anyMatch(entry -> entry.state() != FlowEntry.FlowEntryState.PENDING_REMOVE);
        if (hasRules) {
            FlowRuleSouthbound.removeAll(flows, app);
        }
        left.forEach(meters::withdraw);
        untidy = hasRules || !left.isEmpty();
    }

    @Override
    public void handleMessage(Dpid dpid, OFMessage message) {
        if (!open.isEmpty()) {
            DeviceId device = DeviceId.deviceId(Dpid.uri(dpid));
            open.forEach(access -> access.hear(device, message));
        }
    }
}

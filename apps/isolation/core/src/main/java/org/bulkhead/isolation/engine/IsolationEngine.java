package org.bulkhead.isolation.engine;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.api.PortAccessListener;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.connection.BypassManager;
import org.bulkhead.isolation.connection.ConnectionRecovery;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.pipeline.Pipeline;
import org.bulkhead.isolation.routing.FailoverGroup;
import org.bulkhead.isolation.routing.RouteSelector;
import org.bulkhead.isolation.routing.SelectGroup;
import org.bulkhead.isolation.verify.DeliveryChecker;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.southbound.api.FlowAction;
import org.bulkhead.southbound.api.FlowReconciler;
import org.bulkhead.southbound.api.FlowStats;
import org.bulkhead.southbound.api.InstalledFlow;
import org.bulkhead.southbound.api.SwitchExtensions;
import org.bulkhead.southbound.api.SwitchProfile;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.meter.MeterId;

/**
 * All of isolation's decisions, behind the events that prompt them. It holds no ONOS service, starts no thread and
 * reads no clock. One thread at a time calls it, and flushes the reconciler afterwards.
 */
public final class IsolationEngine {
    private static final long SWEEP_MILLIS = 1_000;
    private static final long HOUSEKEEPING_MILLIS = 60_000;

    public final EngineCommands commands;
    public final EngineQueries queries;
    public final PolicyApplier policyApplier;
    public final BypassManager bypasses;
    public final ConnectionRecovery recovery;
    public final DeliveryChecker deliveries;
    public final EngineRouting routing;

    private final EngineParts parts;
    private long nextSweep;
    private long nextHousekeeping;

    public IsolationEngine(
            EngineContext context,
            Repositories stored,
            FlowReconciler reconciler,
            RouteSelector selector,
            Pipeline pipeline,
            Supplier<String> ids,
            long now) {
        parts = new EngineParts(context, stored, reconciler, selector, pipeline, ids, now);
        commands = parts.commands;
        queries = parts.queries;
        policyApplier = parts.policyApplier;
        bypasses = parts.bypasses;
        recovery = parts.recovery;
        deliveries = parts.deliveries;
        routing = parts.routing;
        policyApplier.recover(now);
    }

    public void configure(IsolationSettings settings, long now) {
        boolean otherPipeline = settings.pipeline != parts.context.settings().pipeline;
        parts.context.setSettings(settings);
        if (otherPipeline) {
            policyApplier.reevaluate(now);
        }
        parts.idleDetector.reschedule();
        parts.reconciler.setCapacity(settings.tableCapacity == 0 ? Integer.MAX_VALUE : settings.tableCapacity);
    }

    public void onFrame(ConnectPoint port, Frame frame, long now) {
        parts.dispatcher.onFrame(port, frame, now);
    }

    /** A copy of a packet that a switch has already forwarded, as the first of a tracked connection. */
    public void onCopy(ConnectPoint port, Frame frame, long now) {
        parts.preinstalled.copies.onCopy(port.deviceId());
        if (frame.kind() == Frame.Kind.DATA) {
            parts.tracked.onCopy(port, frame.connection(), now);
        }
    }

    /** A packet that a switch has forwarded, and that a helper is to read. */
    public void onTap(Frame frame, long now) {
        parts.helpers.read(frame, now);
    }

    /** A frame that came to the controller because another app asks for it. */
    public void onIntercepted(ConnectPoint port, Frame frame, long now) {
        if (frame.kind() == Frame.Kind.DATA) {
            parts.tracked.onIntercepted(frame);
        }
        onFrame(port, frame, now);
    }

    public void attach(PortAccessListener authenticator) {
        parts.context.authenticator(Optional.of(authenticator));
        authenticator.onAttached(
                parts.bindings.attached(),
                Set.copyOf(Sets.filter(parts.topology.switches(), parts.topology::isConnected)));
    }

    public void detach(PortAccessListener authenticator) {
        parts.context.authenticator(parts.context.authenticator().filter(present -> present != authenticator));
    }

    public void sendEapol(Station to, byte[] eapol) {
        parts.context.emit(to.port, FrameBuilder.eapol(to.mac, to.vlan, eapol));
    }

    /** The switches whose extensions are to be used, if they prove to have them. */
    public void onExtensions(Map<DeviceId, SwitchExtensions> offered) {
        parts.preinstalled.setTrackers(offered);
    }

    /** The meter that limits each switch's copies of first packets. */
    public void onCopyMeters(Map<DeviceId, MeterId> meters) {
        parts.preinstalled.setCopyMeters(meters);
    }

    /** The fast-failover groups that flows would use, if the switches had them. */
    public Set<FailoverGroup> wantedGroups() {
        return parts.preinstalled.detours.wanted();
    }

    /** Takes the flows of an earlier run before they are recovered, and the switches' groups. A switch has every group that those name. */
    public void adoptGroups(List<InstalledFlow> flows, Map<DeviceId, Map<Integer, List<List<FlowAction>>>> groups) {
        SetMultimap<DeviceId, Integer> named = HashMultimap.create();
        flows.forEach(flow -> named.putAll(flow.device, FlowAction.groupsIn(flow.applied)));
        for (Map.Entry<DeviceId, Integer> used : named.entries()) {
            DeviceId device = used.getKey();
            List<Integer> failovers = List.of(used.getValue());
            if (SelectGroup.isOne(used.getValue())) {
                routing.adopt(device, used.getValue());
                failovers = FlowAction.groupsIn(Iterables.concat(
                        groups.getOrDefault(device, Map.of()).getOrDefault(used.getValue(), List.of())));
            }
            failovers.forEach(id -> onGroup(new FailoverGroup(device, id), true));
        }
    }

    /** Takes over the app's flows on all switches. Whatever is not desired afterwards may be removed. */
    public void recover(List<InstalledFlow> flows, long now) {
        recovery.recover(flows, now);
        parts.dispatcher.onRecovered(now);
    }

    public void onGroup(FailoverGroup group, boolean present) {
        if (parts.preinstalled.detours.setConfirmed(group, present)) {
            parts.preinstalled.onTopologyChanged();
        }
    }

    /** Call it first on a cluster, which cannot pass on ONOS's own action for a DSCP. */
    public void markByExtension() {
        parts.qos.markByExtension();
    }

    public void onSwitch(DeviceId device, boolean connected, long now) {
        if (parts.topology.setSwitch(device, connected, now)) {
            parts.reconciler.setConnected(device, connected);
            parts.context.authenticator().ifPresent(authenticator -> authenticator.onSwitch(device, connected));
            reroute(now);
        }
    }

    public void onPort(ConnectPoint port, boolean up, long now) {
        if (parts.topology.setPort(port, up, now)) {
            if (up) {
                parts.bindings.on(port).forEach(device -> parts.preinstalled.onBindingChanged(device.id, now));
            } else {
                parts.bindings.portWentDown(port, now);
            }
            parts.preinstalled.distributions.invalidateAll();
            if (parts.topology.isTrunk(port, now)) {
                reroute(now);
            }
        }
    }

    public void onPortSpeed(ConnectPoint port, long kbps) {
        parts.qos.setSpeed(port, kbps);
        parts.linkSettings.setPortSpeed(port, kbps);
    }

    /** What has been measured of the switches, and the meter that each has for a class. */
    public void onSwitchProfiles(
            Map<DeviceId, SwitchProfile> profiles, Table<String, DeviceId, MeterId> meters, long now) {
        for (DeviceId device : Sets.union(parts.topology.switches(), profiles.keySet())) {
            parts.reconciler.setMeasuredCapacity(
                    device, profiles.getOrDefault(device, SwitchProfile.UNPROBED).tableCapacity);
        }
        parts.qos.setSwitches(profiles, meters);
        parts.connectionManager.reconsider(parts.table.active(), now);
        parts.preinstalled.replanPermits();
    }

    public void onLink(ConnectPoint from, ConnectPoint to, boolean present, long now) {
        if (present && !parts.topology.mayBeTrunk(to)) {
            String message = "a link from " + from + " is ignored, since the port is not one of the policy's trunks";
            parts.context.audit(new AuditEvent(
                    AuditEvent.Stream.ALERTS, "spoofing", new Actor("a link probe", to.toString()), message));
        }
        if (parts.topology.setLink(from, to, present, now)) {
            parts.links.onDiscovered(to, now);
            reroute(now);
        }
    }

    public void onReports(DeviceId device, List<FlowStats> reports, long now) {
        parts.connectionManager.onReports(reports, now);
        parts.rates.onReports(reports, now);
        parts.preinstalled.onReports(device, reports, now);
    }

    /** Call at least ten times a second. */
    public void tick(long now) {
        commands.expireGrants(now);
        parts.sourceGuard.tick(now);
        parts.dispatcher.tick(now);
        parts.helpers.tick(now);
        parts.connectionManager.tick(now);
        parts.mover.tick(now);
        parts.table.expireDormant(now);
        if (parts.preinstalled.tick(now)) {
            parts.connectionManager.reconsider(parts.table.active(), now);
        }
        parts.reconciler.tick(now);
        if (now >= nextSweep) {
            nextSweep = now + SWEEP_MILLIS;
            parts.proactive.sweep(now);
            parts.tracked.sweep(now);
            parts.preinstalled.sweep(now);
            parts.helpers.sweep();
            bypasses.tick(now);
        }
        if (now >= nextHousekeeping) {
            nextHousekeeping = now + HOUSEKEEPING_MILLIS;
            parts.observations.saveCounts();
            parts.keys.forgetOld(now);
            parts.helpers.forgetOld(now);
            parts.sourceGuard.expireBindings(now);
        }
    }

    /** Saves what is otherwise saved only now and then. */
    public void stop() {
        parts.helpers.sweep();
        parts.observations.saveCounts();
    }

    private void reroute(long now) {
        parts.connectionManager.rerouteBroken(now);
        parts.preinstalled.onTopologyChanged();
    }
}

package org.bulkhead.isolation.engine;

import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.audit.AuditEvent;
import org.bulkhead.common.flow.RuleInstaller;
import org.bulkhead.common.flow.RuleReport;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.common.packet.Frame;
import org.bulkhead.common.profile.SwitchProfile;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.context.Memory;
import org.bulkhead.isolation.context.Settings;
import org.bulkhead.isolation.identity.Registrar;
import org.bulkhead.isolation.path.PathRules;
import org.bulkhead.isolation.path.RouteChooser;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.meter.MeterId;

/**
 * All of isolation's decisions, behind the events that prompt them. It holds no ONOS service, starts no thread and
 * reads no clock. One thread at a time calls it, and flushes the installer afterwards.
 */
public final class Engine {
    private static final long SWEEP_MILLIS = 1_000;
    private static final long HOUSEKEEPING_MILLIS = 60_000;

    private final Parts parts;
    private final Registrar registrar;
    private final Paths paths;
    private final Denials denials;
    private final Dispatcher dispatcher;
    private final Provisioner provisioner;
    private final Steerage steerage;
    private final Heir heir;
    private final Commands commands;
    private final Queries queries;
    private long nextSweep;
    private long nextHousekeeping;

    public Engine(
            Context context,
            Memory memory,
            RuleInstaller installer,
            RouteChooser chooser,
            PathRules pathRules,
            Supplier<String> ids,
            long now) {
        parts = new Parts(context, installer, memory, this::bindingChanged, now);
        registrar = new Registrar(context, parts.fabric, parts.bindings, parts, ids);
        Planner planner = new Planner(parts, chooser, pathRules);
        paths = new Paths(parts, planner, pathRules);
        denials = new Denials(context, parts.judge);
        Locator locator = new Locator(parts);
        provisioner = new Provisioner(parts, planner, paths, locator);
        dispatcher = new Dispatcher(parts, registrar, planner, paths, locator, denials);
        commands = new Commands(parts, registrar, planner, paths, provisioner, ids);
        steerage = new Steerage(parts, planner, paths, pathRules);
        heir = new Heir(parts, planner, paths);
        queries = new Queries(parts, planner, paths, denials, dispatcher);
        commands.recover(now);
    }

    public Commands commands() {
        return commands;
    }

    public Queries queries() {
        return queries;
    }

    public Steerage steerage() {
        return steerage;
    }

    public Verifier verifier() {
        return new Verifier(parts);
    }

    public void configure(Settings settings) {
        parts.context.setSettings(settings);
        parts.idleness.reschedule();
        parts.installer.setCapacity(settings.tableCapacity == 0 ? Integer.MAX_VALUE : settings.tableCapacity);
    }

    /** The 5-tuples that the engine of another node left rules for. Call it once the fabric is known. */
    public void inherit(Collection<Connection> directions, long now) {
        heir.inherit(directions, now);
    }

    public void onFrame(ConnectPoint port, Frame frame, long now) {
        dispatcher.onFrame(port, frame, now);
    }

    public void onSwitch(DeviceId device, boolean connected, long now) {
        if (parts.fabric.setSwitch(device, connected, now)) {
            parts.installer.setConnected(device, connected);
            paths.rerouteTheBroken(now);
        }
    }

    public void onPort(ConnectPoint port, boolean up, long now) {
        if (parts.fabric.setPort(port, up, now)) {
            if (!up) {
                parts.bindings.portWentDown(port, now);
            }
            if (parts.fabric.isTrunk(port, now)) {
                paths.rerouteTheBroken(now);
            }
        }
    }

    public void onPortSpeed(ConnectPoint port, long kbps) {
        parts.qos.setSpeed(port, kbps);
    }

    /** What has been measured of the switches, and the meter that each has for a class. */
    public void onEquipment(Map<DeviceId, SwitchProfile> profiles, Table<String, DeviceId, MeterId> meters, long now) {
        for (DeviceId device : Sets.union(parts.fabric.switches(), profiles.keySet())) {
            parts.installer.setMeasuredCapacity(
                    device, profiles.getOrDefault(device, SwitchProfile.UNPROBED).tableCapacity);
        }
        parts.qos.setSwitches(profiles, meters);
        paths.reconsider(parts.connections.active(), now);
    }

    public void onLink(ConnectPoint from, ConnectPoint to, boolean present, long now) {
        if (present && !parts.fabric.mayBeTrunk(to)) {
            String message = "a link from " + from + " is ignored, since the port is not one of the policy's trunks";
            parts.context.audit(new AuditEvent(
                    AuditEvent.Stream.ALERTS, "spoofing", new Actor("a link probe", to.toString()), message));
        }
        if (parts.fabric.setLink(from, to, present, now)) {
            parts.links.onHeard(to, now);
            paths.rerouteTheBroken(now);
        }
    }

    public void onReports(List<RuleReport> reports, long now) {
        paths.onReports(reports, now);
    }

    /** Call at least ten times a second. */
    public void tick(long now) {
        commands.expireGrants(now);
        registrar.tick(now);
        dispatcher.tick(now);
        paths.tick(now);
        parts.connections.forgetTheLongDormant(now);
        parts.installer.tick(now);
        if (now >= nextSweep) {
            nextSweep = now + SWEEP_MILLIS;
            provisioner.sweep(now);
        }
        if (now >= nextHousekeeping) {
            nextHousekeeping = now + HOUSEKEEPING_MILLIS;
            parts.observations.saveCounts();
            parts.keys.forgetOld(now);
            registrar.forgetTheLongGone(now);
        }
    }

    /** Saves what is otherwise saved only now and then. */
    public void stop() {
        parts.observations.saveCounts();
    }

    private void bindingChanged(String binding, long now) {
        if (parts.bindings.find(binding).isEmpty()) {
            commands.endGrantsOf(binding, now);
            denials.forget(binding);
        }
        paths.reconsider(parts.connections.of(binding), now);
        provisioner.checkLater(binding);
    }
}

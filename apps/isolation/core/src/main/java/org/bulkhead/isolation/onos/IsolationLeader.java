package org.bulkhead.isolation.onos;

import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.IsolationEvent;
import org.bulkhead.isolation.api.IsolationListener;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.api.RoutingService;
import org.bulkhead.isolation.api.SteeringService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.context.EngineOutput;
import org.bulkhead.isolation.engine.IsolationEngine;
import org.bulkhead.isolation.pipeline.exact.ExactPipeline;
import org.bulkhead.isolation.routing.EcmpRouteSelector;
import org.bulkhead.isolation.storage.IsolationStore;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.EventPublisher;
import org.bulkhead.runtime.api.LatestValue;
import org.bulkhead.runtime.api.LeaderTerm;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.southbound.api.DropMeters;
import org.bulkhead.southbound.api.FlowTableMonitor;
import org.bulkhead.southbound.api.SwitchProfileService;
import org.bulkhead.southbound.api.SwitchService;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.group.GroupService;
import org.onosproject.net.meter.Meter;
import org.onosproject.net.meter.MeterService;
import org.osgi.framework.BundleContext;

/** Connects an engine to ONOS, for each term of this node as the leader. */
@RequiredArgsConstructor
public final class IsolationLeader {
    /** Connections that go idle between two ticks lose their flows together, and new ones wait behind that. */
    private static final long TICK_MILLIS = 50;

    private static final long WATCH_MILLIS = 1_000;
    private static final long ADOPT_MILLIS = 200;

    private final ApplicationId app;
    private final BundleContext bundle;
    private final boolean single;
    private final SwitchService switches;
    private final DeviceService devices;
    private final MeterService meters;
    private final GroupService groups;
    private final Supplier<SwitchProfileService> profiles;
    private final AuditLog audit;
    private final PacketIo packets;
    private final Supplier<List<String>> warnings;
    private final EventPublisher<IsolationEvent, IsolationListener> events;
    private final LatestValue<IsolationSettings> settings;
    private final SecureRandom random = new SecureRandom();

    public void start(LeaderTerm term, Lifecycle running) {
        IsolationStore storage = new IsolationStore(term::store, running.thread("bulkhead-isolation-storage"));
        Policy policy = storage.loadPolicy();
        storage.revisions.record(policy, Actor.SYSTEM, "found in storage at a start", System.currentTimeMillis());

        EngineContext context =
                new EngineContext(policy, new OnosOutput(term, audit.confirmedBy(storage::stored, term::isCurrent)));
        EngineLoop loop = running.own(new EngineLoop(
                executor -> switches.newReconciler(app, executor),
                term,
                running.thread("bulkhead-isolation-pace"),
                reconciler -> new IsolationEngine(
                        context,
                        storage.repositories,
                        reconciler,
                        new EcmpRouteSelector(),
                        new ExactPipeline(app),
                        this::newId,
                        System.currentTimeMillis())));
        if (!single) {
            loop.post((engine, now) -> engine.markByExtension());
        }
        running.own(settings.follow(latest -> loop.post((engine, now) -> engine.configure(latest, now))));
        running.own(switches.watchTopology(loop));

        FlowTableMonitor monitor = new FlowTableMonitor(
                switches,
                switches.allTables(),
                app,
                loop.reconciler,
                loop,
                (device, counters) -> loop.post((engine, now) -> engine.onReports(device, counters, now)));
        monitor.setAdopting(true);
        monitor.start(running);
        ConntrackWatcher trackers = new ConntrackWatcher(
                switches,
                () -> settings.get().pipeline == IsolationSettings.PipelineType.CONNTRACK
                        || !single && !context.policy().qosClasses.isEmpty(),
                loop);
        FlowAdoption adoption = new FlowAdoption(app, switches.allTables(), monitor, loop, trackers::check);
        adoption.finishIfDue();
        ScheduledExecutorService reader = running.thread("bulkhead-isolation-switches");
        Lifecycle.repeat(reader, adoption::finishIfDue, ADOPT_MILLIS);
        Lifecycle.repeat(reader, trackers::check, ADOPT_MILLIS);
        ScheduledExecutorService timer = running.thread("bulkhead-isolation-timer");
        Lifecycle.repeat(timer, loop::tick, TICK_MILLIS);
        Lifecycle.repeat(timer, () -> loop.post((engine, now) -> monitor.poll(now)), WATCH_MILLIS);
        running.own(packets.deliverTo(loop));

        IsolationService service = new DefaultIsolationService(
                loop,
                storage,
                audit,
                warnings,
                new FlowTableVerifier(switches.allTables(), loop, app),
                events,
                adoption,
                policy);
        watchProfiles(service, loop, running);
        keepGroups(loop, running);
        RoutingService routing = startRouting(loop, adoption, storage, running);
        // Last, because a step that failed after this would take a working service away from its users.
        running.own(bundle.registerService(RoutingService.class, routing, null)::unregister);
        running.own(bundle.registerService(IsolationService.class, service, null)::unregister);
        SteeringService steering =
                selector -> new SteeringSession(loop, selector, () -> settings.get().keepFlowsWhenStopped);
        running.own(bundle.registerService(SteeringService.class, steering, null)::unregister);
    }

    private void watchProfiles(IsolationService service, EngineLoop loop, Lifecycle running) {
        SwitchProfileWatcher watcher = new SwitchProfileWatcher(
                devices,
                profiles,
                new MeterKeeper(new DropMeters(meters, app, Meter.Unit.KB_PER_SEC), single),
                new MeterKeeper(new DropMeters(meters, app, Meter.Unit.PKTS_PER_SEC), single),
                loop);
        Lifecycle.repeat(
                running.thread("bulkhead-isolation-equipment"),
                () -> watcher.check(service.policy(), settings.get()),
                WATCH_MILLIS);
    }

    private RoutingService startRouting(
            EngineLoop loop, FlowAdoption adoption, IsolationStore storage, Lifecycle running) {
        Runnable settle = () -> {
            storage.flush();
            audit.flush();
        };
        DefaultRoutingService routing = new DefaultRoutingService(
                loop,
                switches.allTables(),
                adoption,
                new SelectGroupKeeper(groups, app),
                settle,
                () -> settings.get().snapshotSeconds);
        Lifecycle.repeat(running.thread("bulkhead-isolation-routing"), routing::snapshotIfDue, ADOPT_MILLIS);
        return routing;
    }

    private void keepGroups(EngineLoop loop, Lifecycle running) {
        GroupKeeper keeper = new GroupKeeper(
                groups, app, (group, present) -> loop.post((engine, now) -> engine.onGroup(group, present)));
        Lifecycle.repeat(
                running.thread("bulkhead-isolation-groups"),
                () -> keeper.update(loop.call((engine, now) -> engine.wantedGroups())),
                WATCH_MILLIS);
    }

    private String newId() {
        return String.format("%016x", random.nextLong());
    }

    @RequiredArgsConstructor
    private final class OnosOutput implements EngineOutput {
        private final LeaderTerm term;
        private final AuditLog log;

        @Override
        public void emit(ConnectPoint port, byte[] frame) {
            if (term.isCurrent()) {
                packets.emit(port, frame);
            }
        }

        @Override
        public void audit(AuditEvent event) {
            log.record(event);
        }

        @Override
        public void publish(IsolationEvent.Type type, Supplier<?> subject) {
            events.publish(() -> new IsolationEvent(type, subject.get()));
        }
    }
}

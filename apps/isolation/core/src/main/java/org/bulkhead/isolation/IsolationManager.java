package org.bulkhead.isolation;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.isolation.api.IsolationEvent;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.onos.ForeignRequests;
import org.bulkhead.isolation.onos.ForeignRuleWatcher;
import org.bulkhead.isolation.onos.GroupKeeper;
import org.bulkhead.isolation.onos.IsolationLeader;
import org.bulkhead.isolation.onos.PacketIo;
import org.bulkhead.northbound.api.ApiDocs;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.onoscompat.api.InterceptKeeper;
import org.bulkhead.onoscompat.api.OnosTuning;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.BulkheadApp;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.EventPublisher;
import org.bulkhead.runtime.api.LatestValue;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.southbound.api.DropMeters;
import org.bulkhead.southbound.api.SwitchProfileService;
import org.bulkhead.southbound.api.SwitchService;
import org.bulkhead.southbound.api.UnownedFlowCleaner;
import org.onosproject.app.ApplicationService;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.event.EventDeliveryService;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.group.GroupService;
import org.onosproject.net.meter.Meter;
import org.onosproject.net.meter.MeterService;
import org.onosproject.net.packet.PacketService;
import org.onosproject.rest.ApiDocService;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/**
 * Isolation on every node: takes the packets of the node's switches, and runs the engine while the node leads. Its
 * properties are described in IsolationManager.cfgdef.
 */
@Component(
        immediate = true,
        service = {})
@BulkheadApp("isolation")
@Slf4j
public final class IsolationManager {
    private static final long WATCH_MILLIS = 1_000;
    private static final long TUNE_MILLIS = 2_000;

    @Reference
    CoreService core;

    @Reference
    ClusterRuntime cluster;

    @Reference
    MastershipService mastership;

    @Reference
    ApplicationService apps;

    @Reference
    ComponentConfigService config;

    @Reference
    DeviceService devices;

    @Reference
    FlowRuleService flows;

    @Reference
    EventDeliveryService events;

    @Reference
    PacketService packets;

    @Reference
    SwitchService switches;

    @Reference
    ApiDocService docs;

    @Reference
    AuditLog audit;

    @Reference
    MeterService meters;

    @Reference
    GroupService groups;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile SwitchProfileService profiles;

    private final Lifecycle running = new Lifecycle();

    private final LatestValue<IsolationSettings> settings = new LatestValue<>(IsolationSettings.DEFAULTS);

    private ApplicationId app;

    @Activate
    void activate(BundleContext bundle, Map<String, Object> properties) {

        running.start(log, "Isolation cannot start, and lets nothing through", () -> start(bundle, properties));
    }

    @Modified
    void configure(Map<String, Object> properties) {
        try {
            settings.set(new IsolationSettings(Maps.transformValues(properties, String::valueOf)));
        } catch (ApiException e) {
            log.error("The settings stay as they were. {}", e.getMessage());
        }
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    private void start(BundleContext bundle, Map<String, Object> properties) {
        app = core.registerApplication("org.bulkhead.isolation");
        for (Meter.Unit unit : List.of(Meter.Unit.KB_PER_SEC, Meter.Unit.PKTS_PER_SEC)) {
            whenDeactivated(() -> new DropMeters(meters, app, unit).withdrawOrphans(any -> true));
        }
        whenDeactivated(() -> GroupKeeper.removeAll(groups, devices, app));
        whenDeactivated(() -> switches.removeAllFlows(app));
        configure(properties);
        config.registerProperties(getClass());
        running.own(() -> config.unregisterProperties(getClass(), false));
        running.own(ApiDocs.show(docs, "/onos/isolation", "isolation", getClass()));

        ForeignRuleWatcher foreign = running.own(new ForeignRuleWatcher(flows, switches, core, apps, audit, app));
        foreign.start(devices, cluster, mastership);
        Lifecycle.repeat(running.thread("bulkhead-isolation-foreign"), foreign::check, WATCH_MILLIS);

        ForeignRequests requests = new ForeignRequests(packets, apps, app);
        Lifecycle.repeat(running.thread("bulkhead-isolation-requests"), requests::refresh, WATCH_MILLIS);
        PacketIo packetIo = running.own(new PacketIo(packets, cluster, app, requests));
        Lifecycle.repeat(running.thread("bulkhead-isolation-filter"), packetIo::keepFilterLast, WATCH_MILLIS);

        InterceptKeeper intercepts = new InterceptKeeper(packets, flows, devices, app);
        whenDeactivated(intercepts::cancel);
        running.own(intercepts).start();
        Lifecycle.repeat(running.thread("bulkhead-isolation-intercepts"), intercepts::restore, WATCH_MILLIS);
        IsolationLeader leader = new IsolationLeader(
                app,
                bundle,
                cluster.isSingle(),
                switches,
                devices,
                meters,
                groups,
                () -> profiles,
                audit,
                packetIo,
                foreign::warnings,
                running.own(new EventPublisher<>(events, IsolationEvent.class)),
                settings);
        running.own(cluster.whileLeading("Isolation", leader::start));
        tuneOnos();
    }

    private void tuneOnos() {
        OnosTuning tuning = new OnosTuning(config, flows::getFlowRuleCount, () -> settings.get().tuneOnos);
        whenDeactivated(tuning::undo);
        running.own(cluster.whileLeading("ONOS's tuning", (term, leading) -> {
            ScheduledExecutorService thread = leading.thread("bulkhead-isolation-tuning");
            thread.scheduleWithFixedDelay(tuning::update, 0, TUNE_MILLIS, TimeUnit.MILLISECONDS);
            UnownedFlowCleaner cleaner = cluster.isSingle()
                    ? UnownedFlowCleaner.onSingleNode(config, flows, app)
                    : UnownedFlowCleaner.onCluster(config, core);
            leading.own(switches.allTables().listen(cleaner));
            Lifecycle.repeat(thread, cleaner::sweep, WATCH_MILLIS);
        }));
    }

    /** Not for a shutdown, a restore or an upgrade, after which the next run takes the flows over. */
    private void whenDeactivated(Runnable undo) {
        running.own(() -> {
            if (!cluster.staysActive(app) && !settings.get().keepFlowsWhenStopped) {
                undo.run();
            }
        });
    }
}

package org.bulkhead.dosguard;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.dosguard.api.MitigationEvent;
import org.bulkhead.dosguard.api.MitigationListener;
import org.bulkhead.dosguard.onos.BaselineStore;
import org.bulkhead.dosguard.onos.ClusterDosguardService;
import org.bulkhead.dosguard.onos.DefaultDosguardService;
import org.bulkhead.dosguard.onos.DosguardRuntime;
import org.bulkhead.dosguard.onos.FloodFilter;
import org.bulkhead.dosguard.onos.IncidentLog;
import org.bulkhead.dosguard.onos.MitigationMeters;
import org.bulkhead.dosguard.onos.TableOccupancyWatcher;
import org.bulkhead.net.api.TrunkTracker;
import org.bulkhead.northbound.api.ApiDocs;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.BulkheadApp;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.EventPublisher;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.southbound.api.SwitchService;
import org.bulkhead.southbound.api.TopologyListener;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.event.EventDeliveryService;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.meter.MeterService;
import org.onosproject.net.packet.PacketInFilter;
import org.onosproject.net.packet.PacketService;
import org.onosproject.rest.ApiDocService;
import org.onosproject.store.service.StorageService;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;

/** Starts dosguard's parts on this node. Its properties are described in DosguardManager.cfgdef. */
@Component(
        immediate = true,
        service = {})
@BulkheadApp("dosguard")
@Slf4j
public final class DosguardManager {
    private static final long TICK_MILLIS = 100;
    private static final long WATCH_MILLIS = 250;

    /** Links expire in an overloaded controller, which must not turn their ports into edge ports. */
    private static final long TRUNK_MEMORY_MILLIS = 60_000;

    private static final long RELOAD_MILLIS = 5_000;
    private static final long SAVE_MILLIS = 30_000;
    private static final long TRIM_MILLIS = 600_000;
    private static final int STORAGE_VERSION = 1;
    private static final long IDS_PER_RUN = 1_000_000;

    @Reference
    CoreService core;

    @Reference
    ComponentConfigService config;

    @Reference
    ClusterRuntime cluster;

    @Reference
    StorageService stores;

    @Reference
    FlowRuleService flows;

    @Reference
    MeterService meterService;

    @Reference
    PacketService packets;

    @Reference
    SwitchService switches;

    @Reference
    ApiDocService docs;

    @Reference
    AuditLog audit;

    @Reference
    EventDeliveryService events;

    private final Lifecycle running = new Lifecycle();
    private DefaultDosguardService service;

    @Activate
    void activate(BundleContext bundle, Map<String, Object> properties) {
        running.start(log, "dosguard cannot start, and stops no flood", () -> start(bundle, properties));
    }

    @Modified
    void configure(Map<String, Object> properties) {
        service.configure(Maps.transformValues(properties, String::valueOf));
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    private void start(BundleContext bundle, Map<String, Object> properties) {
        ApplicationId app = core.registerApplication("org.bulkhead.dosguard");
        boolean single = cluster.isSingle();
        // A rule that an earlier run left would never end. If its flood goes on, it is found again.
        if (single) {
            switches.removeAllFlows(app);
        }
        MitigationMeters meters = running.own(
                new MitigationMeters(meterService, app, executor("meters"), single ? any -> true : switches::isMaster));
        running.own(() -> {
            if (!cluster.isActiveElsewhere(app)) {
                switches.removeAllFlows(app);
            }
        });

        ScheduledExecutorService writer = executor("storage");
        EventPublisher<MitigationEvent, MitigationListener> listeners =
                running.own(new EventPublisher<>(events, MitigationEvent.class));
        IncidentLog incidents = running.own(openIncidentLog(store("incidents", writer), listeners));
        DosguardRuntime runtime = running.own(new DosguardRuntime(app, switches, meters, incidents, running));
        TrunkTracker trunks = new TrunkTracker(TRUNK_MEMORY_MILLIS);
        running.own(switches.watchTopology(new TopologyListener() {
            @Override
            public void linkChanged(ConnectPoint from, ConnectPoint to, boolean present) {
                trunks.setLink(from, to, present, System.currentTimeMillis());
            }
        }));
        TableOccupancyWatcher tables = new TableOccupancyWatcher(flows, switches.localTables());
        RecordStore settings = store("settings", writer);
        service = single
                ? new DefaultDosguardService(runtime, incidents, listeners, settings, audit)
                : new ClusterDosguardService(runtime, incidents, listeners, settings, audit, cluster.rpc());
        service.reload();
        configure(properties);
        config.registerProperties(getClass());
        running.own(() -> config.unregisterProperties(getClass(), false));

        runtime.monitor.start(running);
        running.own(switches.localTables().listen(tables));
        Runnable watch = () -> runtime.observe(trunks, tables);
        watch.run();
        ScheduledExecutorService timer = executor("timer");
        Lifecycle.repeat(timer, runtime::tick, TICK_MILLIS);
        Lifecycle.repeat(timer, watch, WATCH_MILLIS);
        Lifecycle.repeat(timer, meters::sweep, RELOAD_MILLIS);
        keepBaselines(new BaselineStore(store("baselines", writer), runtime), single);

        PacketInFilter filter = new FloodFilter(runtime, trunks);
        packets.addFilter(filter);
        running.own(() -> packets.removeFilter(filter));
        running.own(ApiDocs.show(docs, "/onos/dosguard", "dosguard", getClass()));
        if (!single) {
            joinCluster(runtime, (ClusterDosguardService) service);
        }
        running.own(bundle.registerService(DosguardService.class, service, null)::unregister);
    }

    private void keepBaselines(BaselineStore baselines, boolean single) {
        ScheduledExecutorService thread = executor("baselines");
        if (single) {
            baselines.restoreAll();
        } else {
            Lifecycle.repeat(
                    thread, () -> baselines.setSwitches(switches.localTables().switches()), WATCH_MILLIS);
        }
        Runnable save = () -> baselines.save(single);
        Lifecycle.repeat(thread, save, SAVE_MILLIS);
        running.own(save::run);
    }

    private IncidentLog openIncidentLog(
            RecordStore store, EventPublisher<MitigationEvent, MitigationListener> listeners) {
        Consumer<MitigationEvent> here = event -> listeners.publish(() -> event);
        if (cluster.isSingle()) {
            IncidentLog incidents = new IncidentLog(store, audit, here, 0);
            incidents.recover(System.currentTimeMillis());
            return incidents;
        }
        // One thread keeps the events in order, and keeps a slow node from delaying the rules.
        Executor sender = executor("events");
        Consumer<MitigationEvent> elsewhere =
                event -> sender.execute(() -> ClusterDosguardService.broadcast(cluster.rpc(), event));
        long run = stores.getAtomicCounter("org.bulkhead.dosguard.runs").incrementAndGet();
        return new IncidentLog(store, audit, here.andThen(elsewhere), run * IDS_PER_RUN);
    }

    private void joinCluster(DosguardRuntime runtime, ClusterDosguardService all) {
        Lifecycle.repeat(executor("mastership"), runtime::liftOnLostSwitches, WATCH_MILLIS);
        ScheduledExecutorService thread = executor("cluster");
        Lifecycle.repeat(thread, all::reload, RELOAD_MILLIS);
        Lifecycle.repeat(thread, all::trimHistory, TRIM_MILLIS);
        all.serve(running);
    }

    private RecordStore store(String name, ScheduledExecutorService writer) {
        return new RecordStore(cluster.state().shared("bulkhead-dosguard-" + name), STORAGE_VERSION, writer);
    }

    private ScheduledExecutorService executor(String job) {
        return running.thread("bulkhead-dosguard-" + job);
    }
}

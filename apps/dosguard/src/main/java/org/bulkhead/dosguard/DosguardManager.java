package org.bulkhead.dosguard;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.dosguard.onos.Administration;
import org.bulkhead.dosguard.onos.BaselineStore;
import org.bulkhead.dosguard.onos.ClusterAdministration;
import org.bulkhead.dosguard.onos.FloodFilter;
import org.bulkhead.dosguard.onos.Incidents;
import org.bulkhead.dosguard.onos.Meters;
import org.bulkhead.dosguard.onos.Responder;
import org.bulkhead.dosguard.onos.TableUse;
import org.bulkhead.net.api.TrunkTracker;
import org.bulkhead.northbound.api.ApiDocs;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.BulkheadApp;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.southbound.api.SwitchService;
import org.bulkhead.southbound.api.TopologyListener;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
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

/** Connects the guard to ONOS. Its properties are described in DosguardManager.cfgdef. */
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

    private final Lifecycle running = new Lifecycle();
    private Administration administration;

    @Activate
    void activate(BundleContext bundle, Map<String, Object> properties) {
        running.start(log, "dosguard cannot start, and stops no flood", () -> start(bundle, properties));
    }

    @Modified
    void configure(Map<String, Object> properties) {
        administration.configure(Maps.transformValues(properties, String::valueOf));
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
        Meters meters = running.own(
                new Meters(meterService, app, executor("meters"), single ? any -> true : switches::isMaster));
        running.own(() -> {
            if (!cluster.isActiveElsewhere(app)) {
                switches.removeAllFlows(app);
            }
        });

        ScheduledExecutorService writer = executor("storage");
        RecordStore history = store("incidents", writer);
        Incidents incidents = running.own(
                single
                        ? new Incidents(history, audit, System.currentTimeMillis())
                        : Incidents.ofRun(
                                stores.getAtomicCounter("org.bulkhead.dosguard.runs")
                                        .incrementAndGet(),
                                history,
                                audit));
        Responder responder = running.own(new Responder(app, switches, meters, incidents, running));
        TrunkTracker trunks = new TrunkTracker(TRUNK_MEMORY_MILLIS);
        running.own(switches.watchTopology(new TopologyListener() {
            @Override
            public void linkChanged(ConnectPoint from, ConnectPoint to, boolean present) {
                trunks.setLink(from, to, present, System.currentTimeMillis());
            }
        }));
        TableUse tables = new TableUse(flows, switches.localTables());
        administration = new Administration(responder, incidents, store("settings", writer), audit);
        configure(properties);
        config.registerProperties(getClass());
        running.own(() -> config.unregisterProperties(getClass(), false));

        responder.monitor.start(running);
        running.own(switches.localTables().listen(tables));
        Runnable watch = () -> responder.observe(trunks, tables);
        watch.run();
        ScheduledExecutorService timer = executor("timer");
        Lifecycle.repeat(timer, responder::tick, TICK_MILLIS);
        Lifecycle.repeat(timer, watch, WATCH_MILLIS);
        Lifecycle.repeat(timer, meters::sweep, RELOAD_MILLIS);
        keepBaselines(new BaselineStore(store("baselines", writer), responder::baselines, responder::restore), single);

        PacketInFilter filter = new FloodFilter(responder, trunks);
        packets.addFilter(filter);
        running.own(() -> packets.removeFilter(filter));
        running.own(ApiDocs.show(docs, "/onos/dosguard", "dosguard", getClass()));
        DosguardService service = single ? administration : join(responder, history);
        running.own(bundle.registerService(DosguardService.class, service, null)::unregister);
    }

    private void keepBaselines(BaselineStore baselines, boolean single) {
        ScheduledExecutorService thread = executor("baselines");
        if (single) {
            baselines.restoreAll();
        } else {
            Lifecycle.repeat(
                    thread, () -> baselines.serve(switches.localTables().switches()), WATCH_MILLIS);
        }
        Runnable save = () -> baselines.save(single);
        Lifecycle.repeat(thread, save, SAVE_MILLIS);
        running.own(save::run);
    }

    /** Each node of a cluster guards the switches that it is the master of, with the limits that all share. */
    private DosguardService join(Responder responder, RecordStore history) {

        Lifecycle.repeat(executor("mastership"), () -> responder.keepOnly(switches::isMaster), WATCH_MILLIS);
        ScheduledExecutorService chores = executor("cluster");

        Lifecycle.repeat(chores, administration::reload, RELOAD_MILLIS);
        ClusterAdministration all = running.own(new ClusterAdministration(administration, cluster.rpc(), history));
        Lifecycle.repeat(chores, all::trimHistory, TRIM_MILLIS);
        return all;
    }

    private RecordStore store(String name, ScheduledExecutorService writer) {
        return new RecordStore(cluster.state().shared("bulkhead-dosguard-" + name), STORAGE_VERSION, writer);
    }

    private ScheduledExecutorService executor(String job) {
        return running.thread("bulkhead-dosguard-" + job);
    }
}

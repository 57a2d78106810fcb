package org.bulkhead.dosguard;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Collectors;
import org.bulkhead.common.Teardown;
import org.bulkhead.common.audit.AuditLog;
import org.bulkhead.common.cluster.Cluster;
import org.bulkhead.common.onos.Leftovers;
import org.bulkhead.common.onos.TableWatcher;
import org.bulkhead.common.rest.ApiDocs;
import org.bulkhead.common.store.JsonStore;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.dosguard.onos.Administration;
import org.bulkhead.dosguard.onos.BaselineStore;
import org.bulkhead.dosguard.onos.ClusterAdministration;
import org.bulkhead.dosguard.onos.FloodFilter;
import org.bulkhead.dosguard.onos.Incidents;
import org.bulkhead.dosguard.onos.Meters;
import org.bulkhead.dosguard.onos.Responder;
import org.bulkhead.dosguard.onos.TableUse;
import org.bulkhead.dosguard.onos.Trunks;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.DeviceId;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.link.LinkService;
import org.onosproject.net.meter.MeterService;
import org.onosproject.net.packet.PacketInFilter;
import org.onosproject.net.packet.PacketService;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.onosproject.rest.ApiDocService;
import org.onosproject.store.service.StorageService;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects the guard to ONOS. Its properties are described in DosguardManager.cfgdef. */
@Component(
        immediate = true,
        service = {})
public final class DosguardManager {
    private static final long TICK_MILLIS = 100;
    private static final long WATCH_MILLIS = 250;
    private static final long SWEEP_MILLIS = 1_000;
    private static final long RELOAD_MILLIS = 5_000;
    private static final long SAVE_MILLIS = 30_000;
    private static final long TRIM_MILLIS = 600_000;
    private static final int STORAGE_VERSION = 1;
    private static final Logger log = LoggerFactory.getLogger(DosguardManager.class);

    @Reference
    CoreService core;

    @Reference
    ComponentConfigService config;

    @Reference
    Cluster cluster;

    @Reference
    MastershipService mastership;

    @Reference
    DeviceService devices;

    @Reference
    StorageService stores;

    @Reference
    LinkService links;

    @Reference
    FlowRuleService flows;

    @Reference
    MeterService meterService;

    @Reference
    PacketService packets;

    @Reference
    OpenFlowController controller;

    @Reference
    ApiDocService docs;

    @Reference
    AuditLog audit;

    private final Teardown running = new Teardown();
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
            flows.removeFlowRulesById(app);
        }
        Meters meters =
                running.own(new Meters(meterService, app, executor("meters"), single ? any -> true : this::isOurs));
        running.own(() -> {
            if (!cluster.goesOnElsewhere(app)) {
                flows.removeFlowRulesById(app);
            }
        });

        ScheduledExecutorService writer = executor("storage");
        JsonStore history = store("incidents", writer);
        Incidents incidents = running.own(
                single
                        ? new Incidents(history, audit, System.currentTimeMillis())
                        : Incidents.ofRun(
                                stores.getAtomicCounter("org.bulkhead.dosguard.runs")
                                        .incrementAndGet(),
                                history,
                                audit));
        Responder responder = running.own(new Responder(app, flows, controller, meters, incidents, single));
        Trunks trunks = new Trunks(links);
        TableUse tables = new TableUse(flows, controller);
        administration = new Administration(responder, incidents, store("settings", writer), audit);
        configure(properties);
        config.registerProperties(getClass());
        running.own(() -> config.unregisterProperties(getClass(), false));

        TableWatcher watcher = responder.watcher();
        for (OpenFlowEventListener listener : List.of(watcher, tables)) {
            controller.addEventListener(listener);
            running.own(() -> controller.removeEventListener(listener));
        }
        Runnable watch = () -> {
            trunks.refresh(System.currentTimeMillis());
            responder.observe(trunks, tables);
        };
        watch.run();
        ScheduledExecutorService timer = executor("timer");
        Teardown.repeat(timer, responder::tick, TICK_MILLIS);
        Teardown.repeat(timer, watch, WATCH_MILLIS);
        Teardown.repeat(timer, meters::sweep, RELOAD_MILLIS);
        keepBaselines(new BaselineStore(store("baselines", writer), responder::baselines, responder::restore), single);

        PacketInFilter filter = new FloodFilter(responder, trunks);
        packets.addFilter(filter);
        running.own(() -> packets.removeFilter(filter));
        running.own(ApiDocs.show(docs, "/onos/dosguard", "dosguard", getClass()));
        DosguardService service = single ? administration : join(app, responder, meters, history);
        running.own(bundle.registerService(DosguardService.class, service, null)::unregister);
    }

    private void keepBaselines(BaselineStore baselines, boolean single) {
        ScheduledExecutorService thread = executor("baselines");
        if (single) {
            baselines.restoreAll();
        } else {
            Teardown.repeat(thread, () -> baselines.serve(masteredSwitches()), WATCH_MILLIS);
        }
        Runnable save = () -> baselines.save(single);
        Teardown.repeat(thread, save, SAVE_MILLIS);
        running.own(save::run);
    }

    private Set<DeviceId> masteredSwitches() {
        return Streams.stream(controller.getMasterSwitches())
                .map(sw -> DeviceId.deviceId(Dpid.uri(sw.getId())))
                .collect(Collectors.toSet());
    }

    /** Each node of a cluster guards the switches that it is the master of, with the limits that all share. */
    private DosguardService join(ApplicationId app, Responder responder, Meters meters, JsonStore history) {
        Leftovers leftovers = responder.leftovers(
                (installer, loop) -> new Leftovers(flows, devices, mastership, app, installer, loop));
        Teardown.repeat(executor("mastership"), () -> responder.keepOnly(this::isOurs), WATCH_MILLIS);
        ScheduledExecutorService chores = executor("cluster");
        Teardown.repeat(chores, () -> leftovers.sweep(this::isOurs), SWEEP_MILLIS);
        Teardown.repeat(chores, administration::reload, RELOAD_MILLIS);
        ClusterAdministration all = running.own(new ClusterAdministration(administration, cluster.peers(), history));
        Teardown.repeat(chores, all::trimHistory, TRIM_MILLIS);
        return all;
    }

    private boolean isOurs(DeviceId device) {
        return "of".equals(device.uri().getScheme()) && controller.getMasterSwitch(Dpid.dpid(device.uri())) != null;
    }

    private JsonStore store(String name, ScheduledExecutorService writer) {
        return new JsonStore(cluster.state().shared("bulkhead-dosguard-" + name), STORAGE_VERSION, writer);
    }

    private ScheduledExecutorService executor(String job) {
        return running.thread("bulkhead-dosguard-" + job);
    }
}

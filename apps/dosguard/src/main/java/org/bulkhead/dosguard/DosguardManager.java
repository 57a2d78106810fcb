package org.bulkhead.dosguard;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.MoreExecutors;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.bulkhead.common.audit.AuditLog;
import org.bulkhead.common.onos.TableWatcher;
import org.bulkhead.common.store.JsonStore;
import org.bulkhead.common.store.Shelf;
import org.bulkhead.dosguard.api.DosguardService;
import org.bulkhead.dosguard.onos.Administration;
import org.bulkhead.dosguard.onos.FloodFilter;
import org.bulkhead.dosguard.onos.Incidents;
import org.bulkhead.dosguard.onos.Meters;
import org.bulkhead.dosguard.onos.Responder;
import org.bulkhead.dosguard.onos.TableUse;
import org.bulkhead.dosguard.onos.Trunks;
import org.onlab.util.SafeRecurringTask;
import org.onlab.util.Tools;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.link.LinkService;
import org.onosproject.net.meter.MeterService;
import org.onosproject.net.packet.PacketInFilter;
import org.onosproject.net.packet.PacketService;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.onosproject.rest.ApiDocProvider;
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
    private static final int STORAGE_VERSION = 1;
    private static final Logger log = LoggerFactory.getLogger(DosguardManager.class);

    @Reference
    CoreService core;

    @Reference
    ComponentConfigService config;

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

    /** How to undo what has been started, last thing first. */
    private final Deque<AutoCloseable> running = new ArrayDeque<>();

    private Administration administration;

    @Activate
    void activate(BundleContext bundle, Map<String, Object> properties) {
        try {
            start(bundle, properties);
            log.info("Started");
        } catch (RuntimeException e) {
            log.error("dosguard cannot start, and stops no flood: {}", e.getMessage());
            deactivate();
            throw e;
        }
    }

    @Modified
    void configure(Map<String, Object> properties) {
        administration.configure(Maps.transformValues(properties, String::valueOf));
    }

    @Deactivate
    void deactivate() {
        while (!running.isEmpty()) {
            try {
                running.pop().close();
            } catch (Exception e) {
                log.warn("Could not stop all of dosguard: {}", e.toString());
            }
        }
    }

    private void start(BundleContext bundle, Map<String, Object> properties) {
        ApplicationId app = core.registerApplication("org.bulkhead.dosguard");
        // A rule that an earlier run left would never end. If its flood goes on, it is found again.
        flows.removeFlowRulesById(app);
        Meters meters = own(new Meters(meterService, app, executor("meters")));
        running.push(() -> flows.removeFlowRulesById(app));

        ScheduledExecutorService writer = executor("storage");
        Incidents incidents = own(new Incidents(store("incidents", writer), audit, System.currentTimeMillis()));
        Responder responder = own(new Responder(app, flows, controller, meters, incidents));
        Trunks trunks = new Trunks(links);
        TableUse tables = new TableUse(flows, controller);
        administration = new Administration(responder, incidents, store("settings", writer), audit);
        configure(properties);
        config.registerProperties(getClass());
        running.push(() -> config.unregisterProperties(getClass(), false));

        TableWatcher watcher = responder.watcher();
        for (OpenFlowEventListener listener : List.of(watcher, tables)) {
            controller.addEventListener(listener);
            running.push(() -> controller.removeEventListener(listener));
        }
        Runnable watch = () -> {
            trunks.refresh(System.currentTimeMillis());
            responder.observe(trunks, tables);
        };
        watch.run();
        ScheduledExecutorService timer = executor("timer");
        timer.scheduleWithFixedDelay(SafeRecurringTask.wrap(responder::tick), 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
        timer.scheduleWithFixedDelay(SafeRecurringTask.wrap(watch), 0, WATCH_MILLIS, TimeUnit.MILLISECONDS);

        PacketInFilter filter = new FloodFilter(responder, trunks);
        packets.addFilter(filter);
        running.push(() -> packets.removeFilter(filter));
        ApiDocProvider api = new ApiDocProvider(
                "/onos/dosguard", "Bulkhead dosguard", getClass().getClassLoader());
        docs.register(api);
        running.push(() -> docs.unregister(api));
        running.push(bundle.registerService(DosguardService.class, administration, null)::unregister);
    }

    private JsonStore store(String name, ScheduledExecutorService writer) {
        return new JsonStore(Shelf.in(stores, "bulkhead-dosguard-" + name), STORAGE_VERSION, writer);
    }

    private <T extends AutoCloseable> T own(T part) {
        running.push(part);
        return part;
    }

    private ScheduledExecutorService executor(String job) {
        ScheduledExecutorService made =
                Executors.newSingleThreadScheduledExecutor(Tools.namedThreads("bulkhead-dosguard-" + job));
        running.push(() -> MoreExecutors.shutdownAndAwaitTermination(made, 10, TimeUnit.SECONDS));
        return made;
    }
}

package org.bulkhead.fwoffload;

import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.fwoffload.onos.Administration;
import org.bulkhead.fwoffload.onos.Plant;
import org.bulkhead.fwoffload.onos.Storage;
import org.bulkhead.fwoffload.onos.Surroundings;
import org.bulkhead.fwoffload.onos.WiringConfig;
import org.bulkhead.fwoffload.pool.Wiring;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.SteeringService;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.BulkheadApp;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.LeaderTerm;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.southbound.api.SwitchProfileService;
import org.bulkhead.southbound.api.SwitchService;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.config.NetworkConfigListener;
import org.onosproject.net.config.NetworkConfigRegistry;
import org.onosproject.net.device.DeviceService;
import org.onosproject.store.service.StorageException;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** Connects fwoffload to ONOS and to isolation, on the node that runs isolation's engine. Its properties are described in OffloadManager.cfgdef. */
@Component(
        immediate = true,
        service = {})
@BulkheadApp("fwoffload")
@Slf4j
public final class OffloadManager {

    @Reference
    CoreService core;

    @Reference
    ComponentConfigService config;

    @Reference
    NetworkConfigRegistry network;

    @Reference
    ClusterRuntime cluster;

    @Reference
    DeviceService devices;

    @Reference
    OffloadNode node;

    @Reference
    SwitchService switches;

    @Reference
    AuditLog audit;

    @Reference
    IsolationService isolation;

    @Reference
    SteeringService steering;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile SwitchProfileService profiles;

    private final Lifecycle running = new Lifecycle();
    private Map<String, String> settings;
    /** Null until fwoffload has read its state. */
    private Plant configured;

    @Activate
    void activate(BundleContext bundle, Map<String, Object> properties) {
        configure(properties);
        // As a duty, since OSGi never repeats an activation that failed because storage did not answer.
        running.start(
                log,
                "fwoffload cannot start, so inspected services stay closed",
                () -> running.own(cluster.whileLeading("fwoffload", (term, leading) -> lead(bundle, term, leading))));
    }

    @Modified
    synchronized void configure(Map<String, Object> properties) {
        settings = new HashMap<>(Maps.transformValues(properties, String::valueOf));
        keepConfigured(configured);
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    private synchronized void keepConfigured(Plant plant) {
        configured = plant;
        if (plant != null) {
            plant.configure(settings);
        }
    }

    private void lead(BundleContext bundle, LeaderTerm term, Lifecycle leading) {
        ApplicationId app = core.registerApplication("org.bulkhead.fwoffload");
        Storage storage = new Storage(
                name -> term.store("bulkhead-fwoffload-" + name), leading.thread("bulkhead-fwoffload-storage"));
        ScheduledExecutorService learning = leading.thread("bulkhead-fwoffload-learning");
        Plant plant = leading.own(
                new Plant(isolation, switches.allTables(), new Surroundings(devices, () -> profiles), storage, audit));
        plant.start(steering, learning);
        leading.own(() -> keepConfigured(null));
        keepConfigured(plant);

        ScheduledExecutorService timer = leading.thread("bulkhead-fwoffload-timer");
        leading.own(followWiring(app, plant, timer));
        timer.scheduleWithFixedDelay(plant::tick, 0, Plant.TICK_MILLIS, TimeUnit.MILLISECONDS);

        OffloadService service = new Administration(
                plant, audit, policy -> config.setProperty(getClass().getName(), "policy", policy.toString()));
        leading.own(bundle.registerService(OffloadService.class, service, null)::unregister);
    }

    private AutoCloseable followWiring(ApplicationId app, Plant plant, ScheduledExecutorService timer) {
        Runnable read = () -> readWiring(app, plant, timer);
        NetworkConfigListener listener = event -> {
            if (event.configClass() == WiringConfig.class) {
                timer.execute(read);
            }
        };
        network.addListener(listener);
        timer.execute(read);
        return () -> network.removeListener(listener);
    }

    private void readWiring(ApplicationId app, Plant plant, ScheduledExecutorService timer) {
        try {
            WiringConfig found = network.getConfig(app, WiringConfig.class);
            plant.wire(found == null ? Wiring.NONE : found.wiring());
        } catch (StorageException e) {
            log.warn("The wiring cannot be read, and will be tried again: {}", e.toString());
            timer.schedule(() -> readWiring(app, plant, timer), 1, TimeUnit.SECONDS);
        } catch (RuntimeException e) {
            log.error("The wiring stays as it was", e);
        }
    }
}

package org.bulkhead.fwoffload;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.MoreExecutors;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.bulkhead.common.audit.AuditLog;
import org.bulkhead.common.profile.SwitchProfiles;
import org.bulkhead.common.store.Shelf;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.fwoffload.onos.Administration;
import org.bulkhead.fwoffload.onos.Plant;
import org.bulkhead.fwoffload.onos.Storage;
import org.bulkhead.fwoffload.onos.Surroundings;
import org.bulkhead.fwoffload.onos.WiringConfig;
import org.bulkhead.fwoffload.pool.Wiring;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.SteeringService;
import org.onlab.util.SafeRecurringTask;
import org.onlab.util.Tools;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.config.NetworkConfigListener;
import org.onosproject.net.config.NetworkConfigRegistry;
import org.onosproject.net.device.DeviceService;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.rest.ApiDocProvider;
import org.onosproject.rest.ApiDocService;
import org.onosproject.store.service.StorageService;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects fwoffload to ONOS and to isolation. Its properties are described in OffloadManager.cfgdef. */
@Component(
        immediate = true,
        service = {})
public final class OffloadManager {
    private static final Logger log = LoggerFactory.getLogger(OffloadManager.class);

    @Reference
    CoreService core;

    @Reference
    ComponentConfigService config;

    @Reference
    NetworkConfigRegistry network;

    @Reference
    StorageService stores;

    @Reference
    DeviceService devices;

    @Reference
    OpenFlowController controller;

    @Reference
    ApiDocService docs;

    @Reference
    AuditLog audit;

    @Reference
    IsolationService isolation;

    @Reference
    SteeringService steering;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile SwitchProfiles profiles;

    /** How to undo what has been started, last thing first. */
    private final Deque<AutoCloseable> running = new ArrayDeque<>();

    private Plant plant;

    @Activate
    void activate(BundleContext bundle, Map<String, Object> properties) {
        try {
            start(bundle, properties);
            log.info("Started");
        } catch (RuntimeException e) {
            log.error("fwoffload cannot start, so inspected services stay closed: {}", e.getMessage());
            deactivate();
            throw e;
        }
    }

    @Modified
    void configure(Map<String, Object> properties) {
        plant.configure(Maps.transformValues(properties, String::valueOf));
    }

    @Deactivate
    void deactivate() {
        while (!running.isEmpty()) {
            try {
                running.pop().close();
            } catch (Exception e) {
                log.warn("Could not stop all of fwoffload: {}", e.toString());
            }
        }
    }

    private void start(BundleContext bundle, Map<String, Object> properties) {
        Storage storage = new Storage(name -> Shelf.in(stores, "bulkhead-fwoffload-" + name), executor("storage"));
        ScheduledExecutorService learning = executor("learning");
        plant = new Plant(isolation, controller, new Surroundings(devices, () -> profiles), storage, audit);
        running.push(plant);
        plant.start(steering, learning);
        configure(properties);
        config.registerProperties(getClass());
        running.push(() -> config.unregisterProperties(getClass(), false));

        ScheduledExecutorService timer = executor("timer");
        followWiring(core.registerApplication("org.bulkhead.fwoffload"), timer);
        timer.scheduleWithFixedDelay(SafeRecurringTask.wrap(plant::tick), 0, Plant.TICK_MILLIS, TimeUnit.MILLISECONDS);

        ApiDocProvider api = new ApiDocProvider(
                "/onos/fwoffload", "Bulkhead fwoffload", getClass().getClassLoader());
        docs.register(api);
        running.push(() -> docs.unregister(api));
        OffloadService service = new Administration(
                plant, audit, policy -> config.setProperty(getClass().getName(), "policy", policy.toString()));
        running.push(bundle.registerService(OffloadService.class, service, null)::unregister);
    }

    private void followWiring(ApplicationId app, ScheduledExecutorService timer) {
        Runnable read = SafeRecurringTask.wrap(() -> {
            WiringConfig found = network.getConfig(app, WiringConfig.class);
            plant.wire(found == null ? Wiring.NONE : found.wiring());
        });
        NetworkConfigListener listener = event -> {
            if (event.configClass() == WiringConfig.class) {
                timer.execute(read);
            }
        };
        network.registerConfigFactory(WiringConfig.FACTORY);
        running.push(() -> network.unregisterConfigFactory(WiringConfig.FACTORY));
        network.addListener(listener);
        running.push(() -> network.removeListener(listener));
        timer.execute(read);
    }

    private ScheduledExecutorService executor(String job) {
        ScheduledExecutorService made =
                Executors.newSingleThreadScheduledExecutor(Tools.namedThreads("bulkhead-fwoffload-" + job));
        running.push(() -> MoreExecutors.shutdownAndAwaitTermination(made, 10, TimeUnit.SECONDS));
        return made;
    }
}

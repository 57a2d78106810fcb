package org.bulkhead.fwoffload;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.bulkhead.common.Teardown;
import org.bulkhead.common.audit.AuditLog;
import org.bulkhead.common.cluster.Cluster;
import org.bulkhead.common.profile.SwitchProfiles;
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
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.config.NetworkConfigListener;
import org.onosproject.net.config.NetworkConfigRegistry;
import org.onosproject.net.device.DeviceService;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects fwoffload to ONOS and to isolation, on the node that runs isolation's engine. Its properties are described in OffloadManager.cfgdef. */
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
    Cluster cluster;

    @Reference
    DeviceService devices;

    @Reference
    OffloadNode node;

    @Reference
    AuditLog audit;

    @Reference
    IsolationService isolation;

    @Reference
    SteeringService steering;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile SwitchProfiles profiles;

    private final Teardown running = new Teardown();
    private Plant plant;

    @Activate
    void activate(BundleContext bundle, Map<String, Object> properties) {
        running.start(
                log, "fwoffload cannot start, so inspected services stay closed", () -> start(bundle, properties));
    }

    @Modified
    void configure(Map<String, Object> properties) {
        plant.configure(Maps.transformValues(properties, String::valueOf));
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    private void start(BundleContext bundle, Map<String, Object> properties) {
        Storage storage = new Storage(name -> cluster.term().shelf("bulkhead-fwoffload-" + name), executor("storage"));
        ScheduledExecutorService learning = executor("learning");
        plant = new Plant(isolation, cluster.channels(), new Surroundings(devices, () -> profiles), storage, audit);
        running.own(plant);
        plant.start(steering, learning);
        configure(properties);

        ScheduledExecutorService timer = executor("timer");
        followWiring(core.registerApplication("org.bulkhead.fwoffload"), timer);
        timer.scheduleWithFixedDelay(SafeRecurringTask.wrap(plant::tick), 0, Plant.TICK_MILLIS, TimeUnit.MILLISECONDS);

        OffloadService service = new Administration(
                plant, audit, policy -> config.setProperty(getClass().getName(), "policy", policy.toString()));
        running.own(bundle.registerService(OffloadService.class, service, null)::unregister);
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
        network.addListener(listener);
        running.own(() -> network.removeListener(listener));
        timer.execute(read);
    }

    private ScheduledExecutorService executor(String job) {
        return running.thread("bulkhead-fwoffload-" + job);
    }
}

package org.bulkhead.fwoffload;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.fwoffload.api.BalancerService;
import org.bulkhead.fwoffload.api.OffloadEvent;
import org.bulkhead.fwoffload.api.OffloadListener;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.fwoffload.api.OverlayService;
import org.bulkhead.fwoffload.onos.DedicatedRuntime;
import org.bulkhead.fwoffload.onos.DedicatedStore;
import org.bulkhead.fwoffload.onos.DefaultBalancerService;
import org.bulkhead.fwoffload.onos.DefaultOffloadService;
import org.bulkhead.fwoffload.onos.DefaultOverlayService;
import org.bulkhead.fwoffload.onos.EndedConnections;
import org.bulkhead.fwoffload.onos.OffloadRuntime;
import org.bulkhead.fwoffload.onos.OffloadStore;
import org.bulkhead.fwoffload.onos.SizedPool;
import org.bulkhead.fwoffload.onos.SwitchInventory;
import org.bulkhead.fwoffload.onos.TrackerLoop;
import org.bulkhead.fwoffload.onos.WiringConfig;
import org.bulkhead.fwoffload.pool.FirewallWiring;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.SteeringService;
import org.bulkhead.net.api.FlowArchive;
import org.bulkhead.net.api.HeavyFlowSource;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.BulkheadApp;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.EventPublisher;
import org.bulkhead.runtime.api.LatestValue;
import org.bulkhead.runtime.api.LeaderTerm;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.southbound.api.FunctionPool;
import org.bulkhead.southbound.api.SwitchProfileService;
import org.bulkhead.southbound.api.SwitchService;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.event.EventDeliveryService;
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

/**
 * Connects fwoffload to ONOS and to isolation, on the node that runs isolation's engine. Its properties are described
 * in OffloadManager.cfgdef.
 */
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
    OffloadNodeSetup node;

    @Reference
    SwitchService switches;

    @Reference
    AuditLog audit;

    @Reference
    EventDeliveryService events;

    @Reference
    IsolationService isolation;

    @Reference
    SteeringService steering;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile SwitchProfileService profiles;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile FlowArchive archive;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile HeavyFlowSource sensors;

    private final Lifecycle running = new Lifecycle();

    private final LatestValue<Map<String, String>> settings = new LatestValue<>(Map.of());
    private EventPublisher<OffloadEvent, OffloadListener> listeners;

    @Activate
    void activate(BundleContext bundle, Map<String, Object> properties) {
        configure(properties);
        running.start(log, "fwoffload cannot start, so inspected services stay closed", () -> {
            listeners = running.own(new EventPublisher<>(events, OffloadEvent.class));
            // On a cluster this is retried, whereas OSGi never repeats an activation that failed because storage did
            // not answer.
            running.own(cluster.whileLeading("fwoffload", (term, leading) -> lead(bundle, term, leading)));
        });
    }

    @Modified
    void configure(Map<String, Object> properties) {
        settings.set(Map.copyOf(Maps.transformValues(properties, String::valueOf)));
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    private void lead(BundleContext bundle, LeaderTerm term, Lifecycle leading) {
        ApplicationId app = core.registerApplication("org.bulkhead.fwoffload");
        OffloadStore storage = new OffloadStore(
                name -> term.store("bulkhead-fwoffload-" + name), leading.thread("bulkhead-fwoffload-storage"));
        ScheduledExecutorService learning = leading.thread("bulkhead-fwoffload-learning");
        SwitchInventory inventory = new SwitchInventory(devices, () -> profiles);
        leading.own(switches.watchTopology(inventory));
        TrackerLoop loop = new TrackerLoop();
        OffloadRuntime runtime = leading.own(new OffloadRuntime(
                isolation,
                () -> cluster.staysActive(app),
                switches.allTables(),
                inventory,
                storage,
                audit,
                loop,
                listeners));
        runtime.start(steering, learning);
        leading.own(settings.follow(runtime::configure));

        ScheduledExecutorService timer = leading.thread("bulkhead-fwoffload-timer");
        leading.own(followWiring(app, runtime, timer));
        timer.scheduleWithFixedDelay(runtime::tick, 0, OffloadRuntime.TICK_MILLIS, TimeUnit.MILLISECONDS);

        EndedConnections ended = new EndedConnections(loop, () -> archive);
        ended.start(leading);
        AgentTokens agents = new AgentTokens("fwoffload", storage.agents, audit, loop::now);
        OffloadService service = new DefaultOffloadService(
                runtime,
                loop,
                ended,
                storage,
                listeners,
                audit,
                agents,
                policy -> config.setProperty(getClass().getName(), "policy", policy.toString()));
        startDedicated(bundle, app, runtime, term, leading);
        leading.own(bundle.registerService(FunctionPool.class, new SizedPool(service), null)::unregister);
        leading.own(bundle.registerService(OffloadService.class, service, null)::unregister);
    }

    private void startDedicated(
            BundleContext bundle, ApplicationId app, OffloadRuntime shared, LeaderTerm term, Lifecycle leading) {
        DedicatedStore storage = new DedicatedStore(
                name -> term.store("bulkhead-fwoffload-" + name),
                leading.thread("bulkhead-fwoffload-dedicated-storage"));
        DedicatedRuntime runtime = leading.own(new DedicatedRuntime(switches, app, storage, audit, shared::budgetOf));
        runtime.start(
                leading,
                () -> Optional.ofNullable(sensors)
                        .map(HeavyFlowSource::heavyFlows)
                        .orElse(List.of()));
        shared.attach(runtime);
        leading.own(bundle.registerService(
                OverlayService.class, new DefaultOverlayService(runtime, storage, audit), null)::unregister);
        leading.own(bundle.registerService(
                BalancerService.class, new DefaultBalancerService(runtime, storage, audit), null)::unregister);
    }

    private AutoCloseable followWiring(ApplicationId app, OffloadRuntime runtime, ScheduledExecutorService timer) {
        Runnable read = () -> readWiring(app, runtime, timer);
        NetworkConfigListener listener = event -> {
            if (event.configClass() == WiringConfig.class) {
                timer.execute(read);
            }
        };
        network.addListener(listener);
        timer.execute(read);
        return () -> network.removeListener(listener);
    }

    private void readWiring(ApplicationId app, OffloadRuntime runtime, ScheduledExecutorService timer) {
        try {
            WiringConfig found = network.getConfig(app, WiringConfig.class);
            runtime.wire(found == null ? FirewallWiring.NONE : found.wiring());
        } catch (StorageException e) {
            log.warn("The wiring cannot be read, and will be tried again: {}", e.toString());
            timer.schedule(() -> readWiring(app, runtime, timer), 1, TimeUnit.SECONDS);
        } catch (RuntimeException e) {
            log.error("The wiring stays as it was", e);
        }
    }
}

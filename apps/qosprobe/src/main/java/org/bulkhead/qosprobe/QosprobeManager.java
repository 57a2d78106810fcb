package org.bulkhead.qosprobe;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.MoreExecutors;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import org.bulkhead.common.agent.AgentTokens;
import org.bulkhead.common.audit.AuditLog;
import org.bulkhead.common.profile.SwitchProfiles;
import org.bulkhead.common.store.JsonStore;
import org.bulkhead.common.store.Shelf;
import org.bulkhead.qosprobe.job.Archive;
import org.bulkhead.qosprobe.job.Network;
import org.bulkhead.qosprobe.job.Results;
import org.bulkhead.qosprobe.job.Runs;
import org.bulkhead.qosprobe.onos.OnosNetwork;
import org.bulkhead.qosprobe.onos.Relay;
import org.bulkhead.qosprobe.onos.Switches;
import org.onlab.packet.Ethernet;
import org.onlab.util.SafeRecurringTask;
import org.onlab.util.Tools;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.host.HostService;
import org.onosproject.net.meter.MeterService;
import org.onosproject.net.packet.PacketPriority;
import org.onosproject.net.packet.PacketService;
import org.onosproject.net.topology.TopologyService;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects runs and profiles to ONOS. Its properties are described in QosprobeManager.cfgdef. */
@Component(
        immediate = true,
        service = {})
public final class QosprobeManager {
    private static final int STORAGE_VERSION = 1;
    private static final int SWEEP_SECONDS = 2;
    private static final Logger log = LoggerFactory.getLogger(QosprobeManager.class);

    @Reference
    CoreService core;

    @Reference
    ComponentConfigService config;

    @Reference
    StorageService stores;

    @Reference
    DeviceService devices;

    @Reference
    HostService hosts;

    @Reference
    TopologyService topology;

    @Reference
    FlowRuleService flows;

    @Reference
    MeterService meters;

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

    private Runs runs;

    @Activate
    void activate(BundleContext bundle, Map<String, Object> properties) {
        try {
            start(bundle, properties);
            log.info("Started");
        } catch (RuntimeException e) {
            log.error("qosprobe cannot start: {}", e.getMessage());
            deactivate();
            throw e;
        }
    }

    @Modified
    void configure(Map<String, Object> properties) {
        runs.configure(Maps.transformValues(properties, String::valueOf));
    }

    @Deactivate
    void deactivate() {
        while (!running.isEmpty()) {
            try {
                running.pop().close();
            } catch (Exception e) {
                log.warn("Could not stop all of qosprobe: {}", e.toString());
            }
        }
    }

    private void start(BundleContext bundle, Map<String, Object> properties) {
        ApplicationId app = core.registerApplication("org.bulkhead.qosprobe");
        long origin = System.nanoTime();
        DoubleSupplier clock = () -> (System.nanoTime() - origin) / 1e6;
        Switches switches = new Switches(app, flows, meters, controller, clock);
        controller.addEventListener(switches);
        running.push(() -> controller.removeEventListener(switches));
        running.push(switches::sweep);
        executor("sweeper")
                .scheduleWithFixedDelay(SafeRecurringTask.wrap(switches::sweep), 0, SWEEP_SECONDS, TimeUnit.SECONDS);

        Relay relay = new Relay(switches, packets);
        packets.addFilter(relay);
        running.push(() -> packets.removeFilter(relay));
        TrafficSelector arp =
                DefaultTrafficSelector.builder().matchEthType(Ethernet.TYPE_ARP).build();
        packets.requestPackets(arp, PacketPriority.CONTROL, app);
        running.push(() -> packets.cancelPackets(arp, PacketPriority.CONTROL, app));

        ScheduledExecutorService writer = executor("storage");
        Network network = new OnosNetwork(devices, hosts, topology, config, switches);
        Archive archive = new Archive(store("runs", writer), store("profiles", writer), System.currentTimeMillis());
        AgentTokens tokens = new AgentTokens("qosprobe", store("agents", writer), audit, System::currentTimeMillis);
        runs = new Runs(network, tokens, archive, audit, clock);
        running.push(runs);
        configure(properties);
        config.registerProperties(getClass());
        running.push(() -> config.unregisterProperties(getClass(), false));

        ApiDocProvider api = new ApiDocProvider(
                "/onos/qosprobe", "Bulkhead qosprobe", getClass().getClassLoader());
        docs.register(api);
        running.push(() -> docs.unregister(api));
        Results results = new Results(network, archive, audit);
        running.push(bundle.registerService(SwitchProfiles.class, results, null)::unregister);
        running.push(bundle.registerService(Results.class, results, null)::unregister);
        running.push(bundle.registerService(Runs.class, runs, null)::unregister);
    }

    private JsonStore store(String name, ScheduledExecutorService writer) {
        return new JsonStore(Shelf.in(stores, "bulkhead-qosprobe-" + name), STORAGE_VERSION, writer);
    }

    private ScheduledExecutorService executor(String job) {
        ScheduledExecutorService made =
                Executors.newSingleThreadScheduledExecutor(Tools.namedThreads("bulkhead-qosprobe-" + job));
        running.push(() -> MoreExecutors.shutdownAndAwaitTermination(made, 10, TimeUnit.SECONDS));
        return made;
    }
}

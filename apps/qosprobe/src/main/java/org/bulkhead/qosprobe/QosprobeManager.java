package org.bulkhead.qosprobe;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.ApiDocs;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.onoscompat.api.MastershipPinner;
import org.bulkhead.qosprobe.api.ProbeEvent;
import org.bulkhead.qosprobe.api.ProbeListener;
import org.bulkhead.qosprobe.api.QosprobeService;
import org.bulkhead.qosprobe.onos.OnosProbeNetwork;
import org.bulkhead.qosprobe.onos.ProbePacketFilter;
import org.bulkhead.qosprobe.onos.ProbeSwitches;
import org.bulkhead.qosprobe.run.DefaultQosprobeService;
import org.bulkhead.qosprobe.run.ProbeAgents;
import org.bulkhead.qosprobe.run.ProbeNetwork;
import org.bulkhead.qosprobe.run.RunScheduler;
import org.bulkhead.qosprobe.run.RunStore;
import org.bulkhead.runtime.api.BulkheadApp;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.EventPublisher;
import org.bulkhead.runtime.api.LatestValue;
import org.bulkhead.runtime.api.LeaderTerm;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.southbound.api.SwitchProfileService;
import org.bulkhead.southbound.api.SwitchService;
import org.onlab.packet.Ethernet;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.cluster.NodeId;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.event.EventDeliveryService;
import org.onosproject.mastership.MastershipAdminService;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.TrafficSelector;
import org.onosproject.net.host.HostService;
import org.onosproject.net.meter.MeterService;
import org.onosproject.net.packet.PacketPriority;
import org.onosproject.net.packet.PacketService;
import org.onosproject.net.topology.TopologyService;
import org.onosproject.rest.ApiDocService;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;

/** Connects runs and profiles to ONOS, while this node leads. Its properties are described in QosprobeManager.cfgdef. */
@Component(
        immediate = true,
        service = {})
@BulkheadApp("qosprobe")
@Slf4j
public final class QosprobeManager {
    private static final int STORAGE_VERSION = 1;
    private static final int SWEEP_SECONDS = 2;

    @Reference
    CoreService core;

    @Reference
    ComponentConfigService config;

    @Reference
    ClusterRuntime cluster;

    @Reference
    MastershipAdminService mastership;

    @Reference
    DeviceService devices;

    @Reference
    HostService hosts;

    @Reference
    TopologyService topology;

    @Reference
    MeterService meters;

    @Reference
    PacketService packets;

    @Reference
    SwitchService switchService;

    @Reference
    ApiDocService docs;

    @Reference
    AuditLog audit;

    @Reference
    EventDeliveryService dispatcher;

    private final Lifecycle running = new Lifecycle();
    private final LatestValue<Map<String, String>> settings = new LatestValue<>(Map.of());

    @Activate
    void activate(BundleContext bundle, Map<String, Object> properties) {
        running.start(log, "qosprobe cannot start", () -> start(bundle, properties));
    }

    @Modified
    void configure(Map<String, Object> properties) {
        settings.set(Map.copyOf(Maps.transformValues(properties, String::valueOf)));
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    private void start(BundleContext bundle, Map<String, Object> properties) {
        ApplicationId app = core.registerApplication("org.bulkhead.qosprobe");
        configure(properties);
        if (cluster.isSingle()) {
            switchService.removeAllFlows(app);
        }
        config.registerProperties(getClass());
        running.own(() -> config.unregisterProperties(getClass(), false));
        running.own(ApiDocs.show(docs, "/onos/qosprobe", "qosprobe", getClass()));
        TrafficSelector arp =
                DefaultTrafficSelector.builder().matchEthType(Ethernet.TYPE_ARP).build();
        packets.requestPackets(arp, PacketPriority.CONTROL, app);
        running.own(() -> {
            if (!cluster.isActiveElsewhere(app)) {
                switchService.removeAllFlows(app);
                packets.cancelPackets(arp, PacketPriority.CONTROL, app);
            }
        });
        running.own(cluster.whileLeading("qosprobe", (term, leading) -> lead(bundle, app, term, leading)));
    }

    private void lead(BundleContext bundle, ApplicationId app, LeaderTerm term, Lifecycle leading) {
        long origin = System.nanoTime();
        DoubleSupplier clock = () -> (System.nanoTime() - origin) / 1e6;
        Optional<MastershipPinner> pinner = cluster.isSingle()
                ? Optional.empty()
                : Optional.of(new MastershipPinner(
                        mastership, NodeId.nodeId(cluster.rpc().self()), switchService::isMaster));
        ProbeSwitches switches = new ProbeSwitches(app, switchService, meters, pinner, clock, leading);
        Runnable sweep = () -> {
            if (term.isCurrent()) {
                switches.sweep();
            }
        };
        leading.own(sweep::run);
        leading.thread("bulkhead-qosprobe-sweeper").scheduleWithFixedDelay(sweep, 0, SWEEP_SECONDS, TimeUnit.SECONDS);

        ProbePacketFilter relay = new ProbePacketFilter(switches, packets);
        packets.addFilter(relay);
        leading.own(() -> packets.removeFilter(relay));

        ScheduledExecutorService writer = leading.thread("bulkhead-qosprobe-storage");
        Function<String, RecordStore> stores =
                name -> new RecordStore(term.store("bulkhead-qosprobe-" + name), STORAGE_VERSION, writer);
        ProbeNetwork network = new OnosProbeNetwork(devices, hosts, topology, config, switches);
        RunStore store = new RunStore(stores.apply("runs"), stores.apply("profiles"), System.currentTimeMillis());
        AgentTokens tokens = new AgentTokens("qosprobe", stores.apply("agents"), audit, System::currentTimeMillis);
        ProbeAgents agents = new ProbeAgents(tokens, clock);
        EventPublisher<ProbeEvent, ProbeListener> events =
                leading.own(new EventPublisher<>(dispatcher, ProbeEvent.class));
        RunScheduler scheduler = leading.own(new RunScheduler(network, agents, store, clock));
        DefaultQosprobeService service = new DefaultQosprobeService(network, agents, scheduler, store, audit, events);
        leading.own(settings.follow(service::configure));
        leading.own(bundle.registerService(ProbeAgents.class, agents, null)::unregister);
        leading.own(bundle.registerService(SwitchProfileService.class, service, null)::unregister);
        leading.own(bundle.registerService(QosprobeService.class, service, null)::unregister);
    }
}

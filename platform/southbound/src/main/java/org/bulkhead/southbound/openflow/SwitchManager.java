package org.bulkhead.southbound.openflow;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.onoscompat.api.LocalDriverLookup;
import org.bulkhead.onoscompat.api.NiciraExtensions;
import org.bulkhead.onoscompat.api.OfflineFlowRemoval;
import org.bulkhead.onoscompat.api.StaleFlowRepair;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.southbound.api.AddressExtensions;
import org.bulkhead.southbound.api.DedicatedSwitches;
import org.bulkhead.southbound.api.FlowReconciler;
import org.bulkhead.southbound.api.SwitchCapability;
import org.bulkhead.southbound.api.SwitchExtensions;
import org.bulkhead.southbound.api.SwitchService;
import org.bulkhead.southbound.api.SwitchTables;
import org.bulkhead.southbound.api.TopologyListener;
import org.onosproject.cluster.NodeId;
import org.onosproject.core.ApplicationId;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.driver.DriverAdminService;
import org.onosproject.net.driver.DriverService;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.FlowRuleStore;
import org.onosproject.net.link.LinkService;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.onosproject.store.cluster.messaging.ClusterCommunicationService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Connects the southbound API to ONOS. */
@Slf4j
@Component(immediate = true, service = SwitchService.class)
public final class SwitchManager implements SwitchService {
    private static final long DRIVER_MILLIS = 1_000;
    private static final long RELEASE_MILLIS = 100;
    private static final Predicate<DeviceId> CAMPUS = Predicate.not(DedicatedSwitches::contains);

    @Reference
    ClusterRuntime cluster;

    @Reference
    OpenFlowController controller;

    @Reference
    MastershipService mastership;

    @Reference
    DeviceService devices;

    @Reference
    LinkService links;

    @Reference
    FlowRuleService flows;

    @Reference
    FlowRuleStore flowStore;

    @Reference
    ClusterCommunicationService messages;

    @Reference
    DriverAdminService driverRegistry;

    @Reference
    DriverService drivers;

    private final Lifecycle running = new Lifecycle();
    private OpenFlowChannels local;
    private OpenFlowChannels all;
    private NiciraExtensions extensions;
    private StaleFlowRepair standbys;

    @Activate
    void activate() {
        running.start(log, "No app can reach the switches", () -> {
            extensions = new NiciraExtensions(driverRegistry, drivers, devices);
            if (!cluster.isSingle()) {
                running.own(LocalDriverLookup.install(drivers));
                // Any node may be sent a flow, and one without the extensions would leave out its match on the state.
                extensions.register();
                Lifecycle.repeat(running.thread("bulkhead-drivers"), extensions::register, DRIVER_MILLIS);
                standbys = new StaleFlowRepair(messages, mastership, flows, flowStore);
                standbys.start(running);
            }
            local = OpenFlowChannels.local(controller);
            all = cluster.isSingle()
                    ? local
                    : running.own(new RelayedChannels(
                            controller,
                            mastership,
                            cluster.rpc(),
                            () -> cluster.term().isCurrent()));
        });
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    @Override
    public Set<DeviceId> connected() {
        return Streams.stream(controller.getSwitches())
                .map(sw -> OpenFlowTables.device(sw.getDpid()))
                .collect(Collectors.toSet());
    }

    @Override
    public Optional<String> channelId(DeviceId device) {
        return dpid(device).map(controller::getSwitch).map(OpenFlowSwitch::channelId);
    }

    @Override
    public boolean isConnected(DeviceId device) {
        return dpid(device).map(controller::getSwitch).isPresent();
    }

    @Override
    public boolean isMaster(DeviceId device) {
        return dpid(device).map(controller::getMasterSwitch).isPresent();
    }

    @Override
    public Optional<Set<SwitchCapability>> capabilities(DeviceId device) {
        return dpid(device).map(controller::getSwitch).map(sw -> {
            Set<SwitchCapability> found = EnumSet.noneOf(SwitchCapability.class);
            if (OpenFlowTables.VERSIONS.contains(sw.factory().getVersion())) {
                found.add(SwitchCapability.OPENFLOW_13);
            }
            if (sw.getMeterFeatures() != null && sw.getMeterFeatures().getMaxMeter() > 0) {
                found.add(SwitchCapability.METERS);
            }
            return found;
        });
    }

    @Override
    public Optional<SwitchExtensions> extensions(DeviceId device) {
        return extensions.of(device).map(driver -> new NiciraConntrack(device, driver));
    }

    @Override
    public Optional<AddressExtensions> addressExtensions(DeviceId device) {
        return extensions.of(device).map(driver -> new NiciraConntrack(device, driver));
    }

    @Override
    public SwitchTables localTables() {
        return new OpenFlowTables(local, CAMPUS);
    }

    @Override
    public SwitchTables allTables() {
        return new OpenFlowTables(all, CAMPUS);
    }

    @Override
    public SwitchTables dedicatedTables(Predicate<DeviceId> chosen) {
        return new OpenFlowTables(all, chosen.and(DedicatedSwitches::contains));
    }

    @Override
    public AutoCloseable watchTopology(TopologyListener listener) {
        return watch(new FilteredTopology(listener, CAMPUS));
    }

    @Override
    public AutoCloseable watchDedicated(TopologyListener listener) {
        return watch(new FilteredTopology(listener, DedicatedSwitches::contains));
    }

    private AutoCloseable watch(TopologyListener listener) {
        Lifecycle watching = new Lifecycle();
        TopologyListener first = listener;
        if (!cluster.isSingle()) {
            DeferredTopology deferred = new DeferredTopology(
                    listener, devices::isAvailable, cluster::isLeaseOverdue, System::currentTimeMillis);
            Lifecycle.repeat(watching.thread("bulkhead-deferred-topology"), deferred::release, RELEASE_MILLIS);
            watching.own(new ChannelTopologySource(controller, deferred)).start();
            first = deferred;
        }
        watching.own(new OnosTopologySource(devices, links, this::isConnected, first, cluster.isSingle()))
                .start();
        return watching;
    }

    @Override
    public FlowReconciler newReconciler(ApplicationId app, Executor loop) {
        return new FlowReconciler(new OnosFlowWriter(flows, loop, standbys));
    }

    @Override
    public List<FlowRule> storedFlows(ApplicationId app, DeviceId device) {
        return Streams.stream(flows.getFlowEntries(device))
                .filter(entry -> entry.appId() == app.id())
                .map(DefaultFlowRule::new)
                .collect(Collectors.toList());
    }

    @Override
    public Map<DeviceId, Optional<NodeId>> masters() {
        return Maps.toMap(
                Iterables.transform(devices.getDevices(), Device::id),
                id -> Optional.ofNullable(mastership.getMasterFor(id)));
    }

    @Override
    public void removeAllFlows(ApplicationId app) {
        OfflineFlowRemoval.removeAll(flows, app);
    }

    @Override
    public void removeForeignFlows(List<FlowRule> rules) {
        flows.removeFlowRules(rules.toArray(new FlowRule[0]));
    }

    private static Optional<Dpid> dpid(DeviceId device) {
        return Optional.of(device.uri())
                .filter(uri -> "of".equals(uri.getScheme()))
                .map(Dpid::dpid);
    }
}

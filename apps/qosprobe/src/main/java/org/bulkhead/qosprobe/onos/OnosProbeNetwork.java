package org.bulkhead.qosprobe.onos;

import com.google.common.collect.Lists;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.onoscompat.api.ComponentSettings;
import org.bulkhead.onoscompat.api.OpenFlowTls;
import org.bulkhead.qosprobe.api.SwitchModel;
import org.bulkhead.qosprobe.plan.ProbeRoute;
import org.bulkhead.qosprobe.run.ProbeNetwork;
import org.onlab.packet.MacAddress;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Link;
import org.onosproject.net.Path;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.host.HostService;
import org.onosproject.net.topology.TopologyService;

/** What ONOS knows of the switches, links and hosts. */
@RequiredArgsConstructor
public final class OnosProbeNetwork implements ProbeNetwork {
    private final DeviceService devices;
    private final HostService hosts;
    private final TopologyService topology;
    private final ComponentConfigService config;
    private final ProbeSwitches switches;

    @Override
    public ApplicationId app() {
        return switches.app;
    }

    @Override
    public Optional<ConnectPoint> locate(MacAddress mac) {
        return hosts.getHostsByMac(mac).stream()
                .flatMap(host -> host.locations().stream())
                .max(Comparator.comparingLong(location -> location.time()))
                .map(location -> new ConnectPoint(location.deviceId(), location.port()));
    }

    @Override
    public List<List<Link>> paths(DeviceId from, DeviceId to) {
        return topology.getPaths(topology.currentTopology(), from, to).stream()
                .map(Path::links)
                .sorted(Comparator.comparing(
                        links -> Lists.transform(links, Link::src).toString()))
                .collect(Collectors.toList());
    }

    @Override
    public boolean isUp(ConnectPoint port) {
        return devices.isAvailable(port.deviceId())
                && Optional.ofNullable(devices.getPort(port))
                        .filter(found -> found.isEnabled())
                        .isPresent();
    }

    @Override
    public boolean isTrunk(ConnectPoint port) {
        return topology.isInfrastructure(topology.currentTopology(), port);
    }

    @Override
    public Optional<SwitchModel> make(DeviceId id) {
        return Optional.ofNullable(devices.getDevice(id))
                .map(device -> new SwitchModel(
                        String.valueOf(device.manufacturer()),
                        String.valueOf(device.hwVersion()),
                        String.valueOf(device.swVersion())));
    }

    @Override
    public String name(DeviceId id) {
        return Optional.ofNullable(devices.getDevice(id))
                .map(device -> device.annotations().value("name"))
                .orElse(id.toString());
    }

    /** A connection does not tell, so this follows ONOS's settings. With any of them amiss, ONOS falls back to TCP. */
    @Override
    public String channel() {
        Map<String, String> settings = ComponentSettings.of(config, OpenFlowTls.COMPONENT);
        return OpenFlowTls.fault(settings, System.getProperties()).isEmpty() ? "tls" : "tcp";
    }

    @Override
    public RunFlows open(ProbeRoute route, boolean relaysPacketIns) {
        switches.pinner.ifPresent(pinner -> pinner.pin(route.devices()));
        return switches.open(route, relaysPacketIns);
    }
}

package org.bulkhead.fwoffload.overlay;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Maps;
import com.google.common.collect.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.fwoffload.api.OverlayMap;
import org.bulkhead.fwoffload.api.OverlayMap.Hypervisor;
import org.bulkhead.fwoffload.api.OverlayMap.Tenant;
import org.bulkhead.fwoffload.api.OverlayMap.TunnelEndpoint;
import org.bulkhead.fwoffload.api.OverlayMap.Workload;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** A map, for looking things up. */
final class OverlayIndex {
    final OverlayMap map;
    final Map<DeviceId, Hypervisor> hypervisors;
    final Map<DeviceId, TunnelEndpoint> racks;
    final Map<String, Tenant> tenants;

    private final Map<ConnectPoint, Tenant> tenantsByPort = new HashMap<>();
    private final Map<ConnectPoint, Workload> byPort = new HashMap<>();
    /** By the tenant's name, and the workload's name, MAC address or IP address. */
    private final Table<String, Object, Workload> workloads = HashBasedTable.create();

    OverlayIndex(OverlayMap map) {
        this.map = map;
        hypervisors = Maps.uniqueIndex(map.hypervisors, Hypervisor::device);
        racks = Maps.uniqueIndex(map.racks, TunnelEndpoint::device);
        tenants = Maps.uniqueIndex(map.tenants, tenant -> tenant.name);
        map.tenants.forEach(tenant -> tenant.workloads.forEach(workload -> {
            tenantsByPort.put(workload.port, tenant);
            byPort.put(workload.port, workload);
            Stream.concat(Stream.of(workload.name, workload.mac), workload.addresses.stream())
                    .forEach(key -> workloads.put(tenant.name, key, workload));
        }));
    }

    Optional<Workload> find(String tenant, Object key) {
        return Optional.ofNullable(workloads.get(tenant, key));
    }

    Hypervisor hostOf(Workload workload) {
        return hypervisors.get(workload.port.deviceId());
    }

    /** The workload at this port, with the one of its tenant that has this MAC or IP address. */
    Optional<WorkloadPair> pairOf(ConnectPoint port, Object address) {
        return Optional.ofNullable(tenantsByPort.get(port))
                .flatMap(tenant -> find(tenant.name, address)
                        .map(peer -> new WorkloadPair(tenant.name, List.of(byPort.get(port).name, peer.name))));
    }

    /** Empty unless they are on two hypervisors that both have a rack. */
    Optional<List<Workload>> endsOf(WorkloadPair pair) {
        List<Workload> ends = pair.workloads.stream()
                .flatMap(name -> find(pair.tenant, name).stream())
                .collect(Collectors.toList());
        return Optional.of(ends)
                .filter(all -> all.stream()
                                .map(this::hostOf)
                                .filter(host -> host.rackPort != null)
                                .distinct()
                                .count()
                        == 2);
    }
}

package org.bulkhead.fwoffload.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** The tenants of a VXLAN overlay, and where their workloads run. */
public final class OverlayMap implements Validated {
    /** A switch that ends tunnels. */
    public static class TunnelEndpoint implements Validated {
        @JsonProperty(required = true)
        @JsonPropertyDescription("Its VXLAN port, with key=flow and remote_ip=flow")
        public ConnectPoint tunnel;

        @JsonProperty(required = true)
        @JsonPropertyDescription("In the underlay")
        public IpAddress address;

        public final DeviceId device() {
            return tunnel.deviceId();
        }

        @Override
        public void validate(UserInput sent) {
            SwitchPortFields.requireDedicated(sent.field("tunnel"), tunnel);
            SwitchPortFields.requireIp4(sent.field("address"), address);
        }
    }

    /** A host's software switch. */
    public static final class Hypervisor extends TunnelEndpoint {
        @JsonProperty(required = true)
        public ConnectPoint uplink;

        @JsonPropertyDescription("Where the uplink ends. Without it, nothing of this hypervisor is offloaded.")
        public ConnectPoint rackPort;
    }

    /** A container or a virtual machine. */
    public static final class Workload implements Validated {
        @JsonProperty(required = true)
        public String name;

        @JsonProperty(required = true)
        public MacAddress mac;

        @JsonProperty(required = true)
        @Bounds(min = 1, max = 8)
        public List<IpAddress> addresses;

        @JsonProperty(required = true)
        public ConnectPoint port;

        @Override
        public void validate(UserInput sent) {
            AgentTokens.name(sent.field("name"));
            SwitchPortFields.requireUnicast(sent.field("mac"), mac);
        }
    }

    /** One network. Its addresses may be those of another. */
    public static final class Tenant implements Validated {
        @JsonProperty(required = true)
        public String name;

        @JsonProperty(required = true)
        @Bounds(min = 1, max = 0xffffff)
        public int vni;

        @JsonProperty(required = true)
        @Bounds(min = 2, max = 4094)
        @JsonPropertyDescription("Its tag between a hypervisor and the rack's switch")
        public int vlan;

        @JsonPropertyDescription("The one that may give hints")
        public String application;

        @Bounds(max = 1_000)
        public int hintQuota = 10;

        @Bounds(max = 1_000)
        public List<Workload> workloads = List.of();

        @Override
        public void validate(UserInput sent) {
            AgentTokens.name(sent.field("name"));
            Set<Object> taken = new HashSet<>();
            for (int index = 0; index < workloads.size(); index++) {
                Workload workload = workloads.get(index);
                String place = "workloads[" + index + "].";
                SwitchPortFields.claim(taken, workload.name, sent, place + "name");
                SwitchPortFields.claim(taken, workload.mac, sent, place + "mac");
                workload.addresses.forEach(
                        address -> SwitchPortFields.claim(taken, address, sent, place + "addresses"));
            }
        }

        /** A hypervisor has one for each MAC and IP address of each tenant that it hosts. */
        private long rules() {
            return workloads.stream()
                            .map(each -> each.port.deviceId())
                            .distinct()
                            .count()
                    * workloads.stream()
                            .mapToLong(each -> 1 + each.addresses.size())
                            .sum();
        }
    }

    private static final int MAX_RULES = 100_000;

    @Bounds(max = 64)
    public List<TunnelEndpoint> racks = List.of();

    @Bounds(max = 256)
    public List<Hypervisor> hypervisors = List.of();

    @Bounds(max = 1_000)
    public List<Tenant> tenants = List.of();

    @Override
    public void validate(UserInput sent) {
        Set<Object> taken = new HashSet<>();
        claimEndpoints(racks, "racks", taken, sent);
        claimEndpoints(hypervisors, "hypervisors", taken, sent);
        for (int index = 0; index < hypervisors.size(); index++) {
            Hypervisor host = hypervisors.get(index);
            String place = "hypervisors[" + index + "].";
            claimPort(host.uplink, List.of(host), "the tunnel's switch", taken, sent, place + "uplink");
            if (host.rackPort != null) {
                claimPort(host.rackPort, racks, "one of the racks", taken, sent, place + "rackPort");
            }
        }
        for (int index = 0; index < tenants.size(); index++) {
            claimTenant(tenants.get(index), taken, sent.field("tenants[" + index + "]"));
        }
        if (tenants.stream().mapToLong(Tenant::rules).sum() > MAX_RULES) {
            throw sent.field("tenants").invalid("they need more than the limit of " + MAX_RULES + " rules");
        }
    }

    private void claimTenant(Tenant tenant, Set<Object> taken, UserInput sent) {
        SwitchPortFields.claim(taken, "the tenant " + tenant.name, sent, "name");
        SwitchPortFields.claim(taken, "VNI " + tenant.vni, sent, "vni");
        SwitchPortFields.claim(taken, "VLAN " + tenant.vlan, sent, "vlan");
        if (tenant.application != null) {
            SwitchPortFields.claim(taken, "the application " + tenant.application, sent, "application");
        }
        for (int index = 0; index < tenant.workloads.size(); index++) {
            claimPort(
                    tenant.workloads.get(index).port,
                    hypervisors,
                    "one of the hypervisors",
                    taken,
                    sent,
                    "workloads[" + index + "].port");
        }
    }

    private static void claimEndpoints(
            List<? extends TunnelEndpoint> all, String name, Set<Object> taken, UserInput sent) {
        for (int index = 0; index < all.size(); index++) {
            String place = name + "[" + index + "].";
            SwitchPortFields.claim(taken, all.get(index).device(), sent, place + "tunnel");
            SwitchPortFields.claim(taken, all.get(index).address, sent, place + "address");
            taken.add(all.get(index).tunnel);
        }
    }

    private static void claimPort(
            ConnectPoint port,
            List<? extends TunnelEndpoint> owners,
            String expected,
            Set<Object> taken,
            UserInput sent,
            String field) {
        if (owners.stream().noneMatch(owner -> owner.device().equals(port.deviceId()))) {
            throw sent.field(field).invalid(port + " is not on " + expected);
        }
        SwitchPortFields.claim(taken, port, sent, field);
    }
}

package org.bulkhead.isolation.web;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.net.api.DhcpFingerprint;
import org.bulkhead.runtime.api.Timestamp;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/** A binding in a reply. */
@RequiredArgsConstructor
public final class BindingView {
    public final String id;
    public final ConnectPoint attachment;
    public final VlanId vlan;
    public final MacAddress mac;
    public final Set<IpAddress> addresses;
    public final Map<IpAddress, Binding.Source> learntFrom;

    @Timestamp
    public final long since;

    public final Optional<String> user;
    public final Optional<DhcpFingerprint> fingerprint;

    @JsonPropertyDescription("Its name in the policy, if it is a router")
    public final Optional<String> router;

    @JsonPropertyDescription("Those that it serves")
    public final List<String> services;

    public static List<BindingView> all(IsolationService isolation) {
        Policy policy = isolation.policy();
        return Lists.transform(isolation.bindings(), binding -> of(binding, policy));
    }

    public static BindingView of(Binding binding, Policy policy) {
        Station at = binding.station;
        return new BindingView(
                binding.id,
                at.port,
                at.vlan,
                at.mac,
                binding.addresses(),
                binding.sources,
                binding.since,
                binding.user(),
                binding.fingerprint,
                policy.routerAt(at).map(router -> router.name),
                binding.addresses().stream()
                        .flatMap(address -> policy.servicesAt(address).stream())
                        .map(service -> service.name)
                        .distinct()
                        .collect(Collectors.toList()));
    }
}

package org.bulkhead.isolation.web;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Station;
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

    public static BindingView of(Binding binding) {
        Station at = binding.station;
        return new BindingView(
                binding.id,
                at.port,
                at.vlan,
                at.mac,
                binding.addresses(),
                binding.sources,
                binding.since,
                binding.owner.map(owner -> owner.user),
                binding.fingerprint);
    }
}

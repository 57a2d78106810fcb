package org.bulkhead.isolation.api;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lombok.AccessLevel;
import lombok.AllArgsConstructor;
import lombok.With;
import org.bulkhead.net.api.DhcpFingerprint;
import org.onlab.packet.IpAddress;

/** A device as the network knows it: a station and the addresses that it holds. Grants belong to a binding's id. */
@AllArgsConstructor(access = AccessLevel.PRIVATE)
public final class Binding {
    /** How the device came by an address. */
    public enum Source {
        FIRST_USE,
        DHCP,
        POLICY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** Stays the same when the device moves, and is never given to another device. */
    public final String id;

    @With
    public final Station station;
    /** Oldest first. */
    public final Map<IpAddress, Source> sources;

    public final long since;

    @With
    public final Optional<DeviceOwner> owner;
    /** From its last DHCP request. */
    @With
    public final Optional<DhcpFingerprint> fingerprint;

    public Binding(String id, Station station, Map<IpAddress, Source> sources, long since) {
        this(id, station, ImmutableMap.copyOf(sources), since, Optional.empty(), Optional.empty());
    }

    public Set<IpAddress> addresses() {
        return sources.keySet();
    }

    /** The address by which people know it: its oldest, and of IPv4 if it has one. */
    public Optional<IpAddress> mainAddress() {
        return addresses().stream().min(Comparator.comparing(IpAddress::isIp6));
    }

    /** Who last signed in on it. */
    public Optional<String> user() {
        return owner.map(each -> each.user);
    }

    public Binding with(IpAddress address, Source source) {
        Map<IpAddress, Source> more = new LinkedHashMap<>(sources);
        more.put(address, source);
        return withSources(more);
    }

    public Binding without(IpAddress address) {
        return withSources(Maps.filterKeys(sources, held -> !held.equals(address)));
    }

    public Binding withSources(Map<IpAddress, Source> held) {
        return new Binding(id, station, ImmutableMap.copyOf(held), since, owner, fingerprint);
    }
}

package org.bulkhead.isolation.api;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.onlab.packet.IpAddress;

/** A device as the network knows it: a station and the addresses that it holds. Grants belong to a binding's id. */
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

    public final Station station;
    /** Oldest first. */
    public final Map<IpAddress, Source> sources;

    public final long since;

    public Binding(String id, Station station, Map<IpAddress, Source> sources, long since) {
        this.id = id;
        this.station = station;
        this.sources = ImmutableMap.copyOf(sources);
        this.since = since;
    }

    public Set<IpAddress> addresses() {
        return sources.keySet();
    }

    public Binding with(IpAddress address, Source source) {
        Map<IpAddress, Source> more = new LinkedHashMap<>(sources);
        more.put(address, source);
        return new Binding(id, station, more, since);
    }

    public Binding without(IpAddress address) {
        return new Binding(id, station, Maps.filterKeys(sources, held -> !held.equals(address)), since);
    }

    public Binding at(Station newStation) {
        return new Binding(id, newStation, sources, since);
    }
}

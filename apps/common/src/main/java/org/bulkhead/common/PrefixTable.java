package org.bulkhead.common;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** Values filed under IPv4 and IPv6 prefixes. A look-up costs one hash probe per prefix length in use. */
public final class PrefixTable<V> {
    private final Map<IpPrefix, List<V>> values = new HashMap<>();
    private final NavigableSet<Integer> lengths4 = new TreeSet<>(Comparator.reverseOrder());
    private final NavigableSet<Integer> lengths6 = new TreeSet<>(Comparator.reverseOrder());

    public void add(IpPrefix prefix, V value) {
        values.computeIfAbsent(prefix, any -> new ArrayList<>(1)).add(value);
        lengths(prefix.address()).add(prefix.prefixLength());
    }

    /** The values of every prefix that contains the address, longest prefix first. */
    public List<V> covering(IpAddress address) {
        return covering(address.toIpPrefix());
    }

    /** The values of every prefix that contains all of this one, longest first. */
    public List<V> covering(IpPrefix prefix) {
        List<V> found = new ArrayList<>();
        for (int length : lengths(prefix.address()).tailSet(prefix.prefixLength(), true)) {
            found.addAll(values.getOrDefault(IpPrefix.valueOf(prefix.address(), length), List.of()));
        }
        return found;
    }

    public Optional<V> longestMatch(IpAddress address) {
        List<V> found = covering(address);
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(0));
    }

    private NavigableSet<Integer> lengths(IpAddress family) {
        return family.isIp4() ? lengths4 : lengths6;
    }
}

package org.bulkhead.net.api;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** Values filed under IPv4 and IPv6 prefixes. A look-up costs one hash probe per prefix length in use. */
public final class PrefixTable<V> {
    private final AddressMap<List<V>> values = new AddressMap<>();
    /** Longest first. */
    private int[] lengths4 = {};

    private int[] lengths6 = {};

    public void add(IpPrefix prefix, V value) {
        List<V> others = values.get(prefix.address(), prefix.prefixLength());
        if (others == null) {
            others = new ArrayList<>(1);
            values.put(prefix.address(), prefix.prefixLength(), others);
        }
        others.add(value);
        if (prefix.isIp4()) {
            lengths4 = with(lengths4, prefix.prefixLength());
        } else {
            lengths6 = with(lengths6, prefix.prefixLength());
        }
    }

    /** The values of every prefix that contains the address, longest prefix first. */
    public List<V> covering(IpAddress address) {
        return covering(address, IpAddress.INET6_BIT_LENGTH);
    }

    /** The values of every prefix that contains all of this one, longest first. */
    public List<V> covering(IpPrefix prefix) {
        return covering(prefix.address(), prefix.prefixLength());
    }

    public Optional<V> longestMatch(IpAddress address) {
        for (int length : lengths(address)) {
            List<V> found = values.get(address, length);
            if (found != null) {
                return Optional.of(found.get(0));
            }
        }
        return Optional.empty();
    }

    private List<V> covering(IpAddress address, int longest) {
        List<V> all = List.of();
        for (int length : lengths(address)) {
            List<V> found = length <= longest ? values.get(address, length) : null;
            if (found != null) {
                all = all.isEmpty() ? new ArrayList<>() : all;
                all.addAll(found);
            }
        }
        return all;
    }

    private int[] lengths(IpAddress family) {
        return family.isIp4() ? lengths4 : lengths6;
    }

    private static int[] with(int[] lengths, int length) {
        if (Ints.contains(lengths, length)) {
            return lengths;
        }
        int[] more = Ints.concat(lengths, new int[] {length});
        Ints.asList(more).sort(Comparator.reverseOrder());
        return more;
    }
}

package org.bulkhead.isolation.api.policy;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bulkhead.net.api.PrefixTable;
import org.bulkhead.northbound.api.Addresses;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** The sources of the standing rules, and which of them take in a whole network. */
final class RuleSources {
    /** The size of a network in a policy that lists none. */
    private static final int USUAL_LENGTH_4 = 24;

    private static final int USUAL_LENGTH_6 = 64;

    private final PrefixTable<Map.Entry<IpPrefix, StandingRule>> table = new PrefixTable<>();
    private final Set<IpPrefix> whole = new HashSet<>();

    RuleSources(List<StandingRule> rules, List<IpPrefix> networks) {
        for (StandingRule rule : rules) {
            for (IpPrefix source : rule.from) {
                table.add(source, Map.entry(source, rule));
                if (networks.isEmpty() && source.prefixLength() <= (source.isIp4() ? USUAL_LENGTH_4 : USUAL_LENGTH_6)) {
                    whole.add(source);
                }
            }
        }
        networks.forEach(network -> table.covering(network).forEach(source -> whole.add(source.getKey())));
        whole.removeIf(Addresses::isSingle);
    }

    boolean isWhole(IpPrefix source) {
        return whole.contains(source);
    }

    /** Whether the rule covers the address by a source of this kind. */
    boolean covers(StandingRule rule, IpAddress address, Predicate<IpPrefix> kind) {
        for (Map.Entry<IpPrefix, StandingRule> source : table.covering(address)) {
            if (source.getValue() == rule && kind.test(source.getKey())) {
                return true;
            }
        }
        return false;
    }

    Set<IpPrefix> partial(IpAddress address) {
        return table.covering(address).stream()
                .map(Map.Entry::getKey)
                .filter(source -> !isWhole(source))
                .collect(Collectors.toSet());
    }
}

package org.bulkhead.isolation.access;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.StandingRule;
import org.bulkhead.isolation.context.Repository;
import org.bulkhead.isolation.identity.BindingTable;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/**
 * Ties standing rules to devices. Any host can send from a free address, so the address alone earns a rule's access
 * only where the policy pins it or the rule is for a whole network.
 */
public final class StandingRuleDevices {
    private final BindingTable bindings;
    private final Map<IpAddress, StandingRuleDevice> byAddress = new HashMap<>();

    public StandingRuleDevices(BindingTable bindings, Collection<StandingRuleDevice> holders) {
        this.bindings = bindings;
        holders.forEach(holder -> byAddress.put(holder.address, holder));
    }

    /** Whether a rule that covers the address is for the device that has it now. */
    public boolean applies(Policy policy, StandingRule rule, IpAddress address) {
        if (policy.isForWholeNetwork(rule, address)
                || policy.locationOf(address).attachment.isPresent()) {
            return true;
        }
        Binding device = bindings.holderOf(address).orElse(null);
        if (device == null) {
            return false;
        }
        StandingRuleDevice holder = byAddress.get(address);
        // A client can ask DHCP for an address of its choice, so a lease proves membership of a pool and no more.
        return holder != null && holder.is(device)
                || device.sources.get(address) == Binding.Source.DHCP && policy.isForRange(rule, address);
    }

    public Optional<StandingRuleDevice> of(IpAddress address) {
        return Optional.ofNullable(byAddress.get(address));
    }

    /**
     * The holders once the policy is replaced. A device becomes one only when the change itself is about its address,
     * or any other change would approve whoever had taken the address meanwhile.
     */
    public StandingRuleDevices after(Policy present, Policy next) {
        StandingRuleDevices result = new StandingRuleDevices(bindings, List.of());
        byAddress.forEach((address, holder) -> {
            if (!next.partialSourcesOf(address).isEmpty()) {
                result.byAddress.put(address, holder);
            }
        });
        for (Binding device : bindings.all()) {
            for (IpAddress address : device.addresses()) {
                Set<IpPrefix> sources = next.partialSourcesOf(address);
                if (!sources.isEmpty()
                        && (!present.partialSourcesOf(address).containsAll(sources)
                                || present.audit.covers(address, device) && !next.audit.covers(address, device))) {
                    result.byAddress.putIfAbsent(address, new StandingRuleDevice(address, device.id, device.station));
                }
            }
        }
        return result;
    }

    /** Takes over the result of {@link #after}, and stores what differs. */
    public void become(StandingRuleDevices next, Repository<StandingRuleDevice> records) {
        MapDifference<IpAddress, StandingRuleDevice> difference = Maps.difference(byAddress, next.byAddress);
        difference.entriesOnlyOnLeft().values().forEach(records::delete);
        difference.entriesOnlyOnRight().values().forEach(records::save);
        byAddress.clear();
        byAddress.putAll(next.byAddress);
    }
}

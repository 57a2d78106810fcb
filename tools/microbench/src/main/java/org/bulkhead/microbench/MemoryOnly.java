package org.bulkhead.microbench;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.bulkhead.isolation.context.Memory;
import org.bulkhead.isolation.context.Records;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Grant;
import org.bulkhead.isolation.model.IdempotencyRecord;
import org.bulkhead.isolation.model.Observation;
import org.bulkhead.isolation.model.Quarantine;
import org.bulkhead.isolation.model.RuleHolder;
import org.bulkhead.isolation.model.Trunk;
import org.onlab.packet.IpAddress;

/** Keeps records as they are, with no storage behind them. */
final class MemoryOnly implements Memory {
    private final Records<Binding> bindings = by(binding -> binding.id);
    private final Records<Grant> grants = by(grant -> grant.id);
    private final Records<Quarantine> quarantines = by(quarantine -> quarantine.mac);
    private final Records<Observation> observations = by(observation -> observation);
    private final Records<String> migrations = by(name -> name);
    private final Records<IpAddress> dhcpServers = by(IpAddress::toString);
    private final Records<Trunk> trunks = by(each -> each.one.toString());
    private final Records<RuleHolder> ruleHolders = by(each -> each.address.toString());
    private final Records<IdempotencyRecord> idempotencyKeys = by(each -> each.grant);

    @Override
    public Records<Binding> bindings() {
        return bindings;
    }

    @Override
    public Records<Grant> grants() {
        return grants;
    }

    @Override
    public Records<Quarantine> quarantines() {
        return quarantines;
    }

    @Override
    public Records<Observation> observations() {
        return observations;
    }

    @Override
    public Records<IdempotencyRecord> idempotencyKeys() {
        return idempotencyKeys;
    }

    @Override
    public Records<RuleHolder> ruleHolders() {
        return ruleHolders;
    }

    @Override
    public Records<Trunk> trunks() {
        return trunks;
    }

    @Override
    public Records<IpAddress> dhcpServers() {
        return dhcpServers;
    }

    @Override
    public Records<String> migrations() {
        return migrations;
    }

    private static <T> Records<T> by(Function<T, Object> key) {
        Map<Object, T> items = new LinkedHashMap<>();
        return new Records<>() {
            @Override
            public Collection<T> load() {
                return List.copyOf(items.values());
            }

            @Override
            public void save(T item) {
                items.put(key.apply(item), item);
            }

            @Override
            public void delete(T item) {
                items.remove(key.apply(item));
            }
        };
    }
}

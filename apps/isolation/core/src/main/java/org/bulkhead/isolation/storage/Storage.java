package org.bulkhead.isolation.storage;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.bulkhead.common.store.JsonStore;
import org.bulkhead.common.store.LargeDocument;
import org.bulkhead.common.store.Shelf;
import org.bulkhead.isolation.context.Memory;
import org.bulkhead.isolation.context.Records;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Grant;
import org.bulkhead.isolation.model.IdempotencyRecord;
import org.bulkhead.isolation.model.Observation;
import org.bulkhead.isolation.model.Quarantine;
import org.bulkhead.isolation.model.RuleHolder;
import org.bulkhead.isolation.model.Trunk;
import org.bulkhead.isolation.policy.Policy;
import org.onlab.packet.IpAddress;

/** Isolation's durable state, on one shelf for each kind of record. */
public final class Storage implements Memory {
    private final Function<String, JsonStore> stores;
    private final List<JsonStore> opened = new ArrayList<>();
    private final LargeDocument policy;
    private final Records<Binding> bindings;
    private final Records<String> migrations;
    private final Records<IpAddress> dhcpServers;
    private final Records<Trunk> trunks;
    private final Records<RuleHolder> ruleHolders;
    private final Records<IdempotencyRecord> idempotencyKeys;
    private final Records<Grant> grants;
    private final Records<Quarantine> quarantines;
    private final Records<Observation> observations;

    public Storage(Function<String, Shelf> shelves, ScheduledExecutorService writer) {
        stores = kind -> new JsonStore(shelves.apply("bulkhead-isolation-" + kind), Format.VERSION, writer);
        policy = new LargeDocument(stores.apply("policy"));
        bindings = open("bindings", binding -> binding.id, Format::write, Format::binding);
        grants = open("grants", grant -> grant.id, Format::write, Format::grant);
        quarantines = open("quarantines", each -> each.mac.toString(), Format::write, Format::quarantine);
        observations = open("observations", each -> each.connection.toString(), Format::write, Format::observation);
        migrations = open("migrations", name -> name, Format::write, Format::migration);
        dhcpServers = open("dhcp-servers", IpAddress::toString, Format::write, Format::dhcpServer);
        trunks = open("trunks", each -> each.one.toString(), Format::write, Format::trunk);
        ruleHolders = open("rule-holders", each -> each.address.toString(), Format::write, Format::ruleHolder);
        idempotencyKeys = open("idempotency-keys", each -> each.grant, Format::write, Format::idempotencyRecord);
    }

    public Policy loadPolicy() {
        return policy.load().map(Policy::read).orElse(Policy.EMPTY);
    }

    /** Returns when it is durable. */
    public void savePolicy(Policy newPolicy) {
        policy.save(newPolicy.toJson());
    }

    /** Returns when all records written so far are durable. */
    public void flush() {
        opened.forEach(JsonStore::flush);
    }

    /** Completes when all records written so far are durable. */
    public CompletableFuture<Void> stored() {
        return JsonStore.stored(opened);
    }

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

    private <T> Records<T> open(
            String kind, Function<T, String> key, Function<T, JsonNode> writer, Function<JsonNode, T> reader) {
        JsonStore store = stores.apply(kind);
        opened.add(store);
        return new Records<>() {
            @Override
            public Collection<T> load() {
                return store.load().values().stream().map(reader).collect(Collectors.toList());
            }

            @Override
            public void save(T item) {
                store.put(key.apply(item), writer.apply(item));
            }

            @Override
            public void delete(T item) {
                store.remove(key.apply(item));
            }
        };
    }
}

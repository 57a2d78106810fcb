package org.bulkhead.isolation.storage;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.DnsAnswer;
import org.bulkhead.isolation.access.IdempotencyRecord;
import org.bulkhead.isolation.access.RelatedConnection;
import org.bulkhead.isolation.access.StandingRuleDevice;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.DeviceCandidate;
import org.bulkhead.isolation.api.DeviceOwner;
import org.bulkhead.isolation.api.FrameObservation;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.Observation;
import org.bulkhead.isolation.api.Quarantine;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.Repository;
import org.bulkhead.isolation.engine.Repositories;
import org.bulkhead.isolation.multicast.GroupMember;
import org.bulkhead.isolation.pipeline.FrameClass;
import org.bulkhead.isolation.routing.AcceptedTrunk;
import org.bulkhead.isolation.routing.Demand;
import org.bulkhead.isolation.routing.LinkSetting;
import org.bulkhead.isolation.routing.Split;
import org.bulkhead.net.api.DhcpFingerprint;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.runtime.api.ChunkedDocument;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.RecordStore;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/**
 * Isolation's durable state, in one store for each kind of record. A record's fields are its stored format, so a change
 * to them needs a new {@link #VERSION} and a migration, unless it adds a field whose absence is safe.
 */
public final class IsolationStore {
    static final int VERSION = 1;

    public final Repositories repositories;
    public final RevisionStore revisions;
    public final Repository<DeviceCandidate> importedDevices;
    private final Function<String, RecordStore> stores;
    private final List<RecordStore> opened = new ArrayList<>();
    private final ChunkedDocument policy;

    public IsolationStore(Function<String, KeyValueStore> opener, ScheduledExecutorService writer) {
        stores = kind -> new RecordStore(opener.apply("bulkhead-isolation-" + kind), VERSION, writer);
        policy = new ChunkedDocument(stores.apply("policy"));
        revisions = new RevisionStore(openStore("policy-revisions"));
        importedDevices = open("imported-devices", each -> each.mac.toString(), DeviceCandidate.class);
        repositories = new Repositories(
                open("bindings", each -> each.id, StoredBinding.class, StoredBinding::of, StoredBinding::restore),
                open("grants", each -> each.id, Grant.class),
                open("quarantines", each -> each.mac.toString(), Quarantine.class),
                open(
                        "observations",
                        each -> each.connection + (each.kind == Observation.Kind.CONNECTION ? "" : " " + each.kind),
                        StoredObservation.class,
                        StoredObservation::of,
                        StoredObservation::restore),
                open("idempotency-keys", each -> each.grant, IdempotencyRecord.class),
                open(
                        "rule-holders",
                        each -> each.address.toString(),
                        StoredHolder.class,
                        StoredHolder::of,
                        StoredHolder::restore),
                open("trunks", each -> each.one.toString(), AcceptedTrunk.class),
                open("dhcp-servers", IpAddress::toString, StoredServer.class, StoredServer::new, each -> each.address),
                open("migrations", name -> name, StoredMigration.class, StoredMigration::new, each -> each.name),
                open("frame-observations", FrameObservation::key, FrameObservation.class),
                open("related-connections", each -> each.connection.toString(), RelatedConnection.class),
                open("dns-answers", DnsAnswer::key, DnsAnswer.class),
                open("group-members", GroupMember::key, GroupMember.class),
                open("distributions", FrameClass::toString, FrameClass.class),
                open("link-settings", each -> each.port.toString(), LinkSetting.class),
                open(
                        "splits",
                        each -> each.demand.toString(),
                        StoredSplit.class,
                        each -> new StoredSplit(each.demand, each.paths),
                        each -> Split.onFirstPath(each.demand, each.paths)));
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
        opened.forEach(RecordStore::flush);
    }

    /** Completes when all records written so far are durable. */
    public CompletableFuture<Void> stored() {
        return RecordStore.stored(opened);
    }

    private RecordStore openStore(String kind) {
        RecordStore store = stores.apply(kind);
        opened.add(store);
        return store;
    }

    private <T> Repository<T> open(String kind, Function<T, String> key, Class<T> type) {
        return open(kind, key, type, each -> each, each -> each);
    }

    private <T, S> Repository<T> open(
            String kind, Function<T, String> key, Class<S> type, Function<T, S> toStored, Function<S, T> restore) {
        RecordStore store = openStore(kind);
        return new Repository<>() {
            @Override
            public Collection<T> load() {
                return store.load(type).values().stream().map(restore).collect(Collectors.toList());
            }

            @Override
            public void save(T item) {
                store.put(key.apply(item), toStored.apply(item));
            }

            @Override
            public void delete(T item) {
                store.remove(key.apply(item));
            }
        };
    }

    @RequiredArgsConstructor
    static final class StoredBinding {
        final String id;
        final ConnectPoint port;
        final VlanId vlan;
        final MacAddress mac;
        final long since;
        final Map<IpAddress, Binding.Source> addresses;

        @JsonInclude(JsonInclude.Include.NON_ABSENT)
        final Optional<DeviceOwner> owner;

        @JsonInclude(JsonInclude.Include.NON_ABSENT)
        final Optional<DhcpFingerprint> fingerprint;

        static StoredBinding of(Binding binding) {
            Station at = binding.station;
            return new StoredBinding(
                    binding.id,
                    at.port,
                    at.vlan,
                    at.mac,
                    binding.since,
                    binding.sources,
                    binding.owner,
                    binding.fingerprint);
        }

        Binding restore() {
            return new Binding(id, new Station(port, vlan, mac), addresses, since)
                    .withOwner(owner)
                    .withFingerprint(fingerprint);
        }
    }

    @RequiredArgsConstructor
    static final class StoredHolder {
        final IpAddress address;
        final String binding;
        final ConnectPoint port;
        final VlanId vlan;
        final MacAddress mac;

        static StoredHolder of(StandingRuleDevice holder) {
            Station at = holder.station;
            return new StoredHolder(holder.address, holder.binding, at.port, at.vlan, at.mac);
        }

        StandingRuleDevice restore() {
            return new StandingRuleDevice(address, binding, new Station(port, vlan, mac));
        }
    }

    @RequiredArgsConstructor
    static final class StoredObservation {
        final Protocol protocol;
        final IpAddress source;
        final IpAddress destination;
        final int port;
        final long count;
        final long first;
        final long last;

        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        final boolean answered;

        /** Absent for a connection. */
        @JsonInclude(JsonInclude.Include.NON_ABSENT)
        final Optional<Observation.Kind> kind;

        static StoredObservation of(Observation seen) {
            FiveTuple key = seen.connection;
            return new StoredObservation(
                    key.protocol,
                    key.source,
                    key.destination,
                    key.destinationPort,
                    seen.count,
                    seen.first,
                    seen.last,
                    seen.answered,
                    Optional.of(seen.kind).filter(kind -> kind != Observation.Kind.CONNECTION));
        }

        Observation restore() {
            return new Observation(
                    kind.orElse(Observation.Kind.CONNECTION),
                    new FiveTuple(protocol, source, 0, destination, port),
                    count,
                    first,
                    last,
                    answered);
        }
    }

    @RequiredArgsConstructor
    static final class StoredServer {
        final IpAddress address;
    }

    @RequiredArgsConstructor
    static final class StoredMigration {
        final String name;
    }

    @RequiredArgsConstructor
    static final class StoredSplit {
        final Demand demand;
        final List<List<ConnectPoint>> paths;
    }
}

package org.bulkhead.telemetry.onos;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.IsolationEvent;
import org.bulkhead.isolation.api.IsolationListener;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.telemetry.merge.FlowOwners;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;

/** A copy of isolation's bindings and trunks, so that no flow waits for isolation's thread. */
public final class IsolationOwners implements FlowOwners, IsolationListener {
    private final IsolationService isolation;
    private final Map<String, Binding> bindings = new HashMap<>();
    private final Map<IpAddress, Binding> holders = new ConcurrentHashMap<>();
    private volatile Set<ConnectPoint> trunks = Set.of();

    public IsolationOwners(IsolationService isolation) {
        this.isolation = isolation;
    }

    /** Until {@code running} is closed. */
    public synchronized void start(Lifecycle running) {
        // Events wait for the lock, and so come after the copy that they may be newer than.
        isolation.addListener(this);
        running.own(() -> isolation.removeListener(this));
        isolation.bindings().forEach(this::put);
        readTrunks();
        Lifecycle.repeat(running.thread("bulkhead-telemetry-trunks"), this::readTrunks, 2_000);
    }

    @Override
    public boolean isRelevant(IsolationEvent event) {
        return event.subject() instanceof Binding;
    }

    @Override
    public synchronized void event(IsolationEvent event) {
        Optional.ofNullable(bindings.remove(event.binding().id))
                .ifPresent(old -> old.addresses().stream()
                        .filter(address -> event.type() == IsolationEvent.Type.BINDING_REMOVED
                                || !event.binding().addresses().contains(address))
                        .forEach(address -> holders.remove(address, old)));
        if (event.type() != IsolationEvent.Type.BINDING_REMOVED) {
            put(event.binding());
        }
    }

    @Override
    public Optional<Binding> holderOf(IpAddress address) {
        return Optional.ofNullable(holders.get(address));
    }

    @Override
    public Optional<String> serviceOf(FiveTuple connection) {
        return isolation.policy().servicesFor(connection).stream().findFirst().map(service -> service.name);
    }

    @Override
    public boolean isTrunk(ConnectPoint port) {
        return trunks.contains(port);
    }

    private void put(Binding binding) {
        bindings.put(binding.id, binding);
        binding.addresses().forEach(address -> holders.put(address, binding));
    }

    private void readTrunks() {
        trunks = isolation.trunks().stream()
                .filter(trunk -> trunk.accepted)
                .flatMap(trunk -> Stream.of(trunk.port, trunk.peer))
                .collect(Collectors.toSet());
    }
}

package org.bulkhead.isolation.identity;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.IsolationEvent;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.context.Repository;
import org.bulkhead.net.api.AddressMap;
import org.bulkhead.net.api.HashedValue;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** The table of bindings. Who gets into it is the {@link SourceGuard}'s decision. */
public final class BindingTable {
    /** Called when a binding changes or is removed, which may end grants and connections. */
    public interface Listener {
        void changed(String binding, long now);
    }

    /** As long as TCP may wait between retransmissions. */
    private static final long RECOVERY_MILLIS = 120_000;

    private final Repository<Binding> records;
    private final Listener listener;
    private final EngineContext context;
    private final long started;
    private final Map<String, HostState> byId = new LinkedHashMap<>();
    private final Map<Station, HostState> byStation = new HashMap<>();
    private final AddressMap<String> idByAddress = new AddressMap<>();
    private final SetMultimap<MacAddress, HostState> byMac = LinkedHashMultimap.create();
    private final SetMultimap<ConnectPoint, HostState> byPort = LinkedHashMultimap.create();

    public BindingTable(EngineContext context, Repository<Binding> records, Listener listener, long now) {
        this.records = records;
        this.listener = listener;
        this.context = context;
        started = now;
        records.load().stream()
                .sorted(Comparator.comparingLong((Binding binding) -> binding.since)
                        .reversed())
                .forEach(binding -> restore(binding, now));
    }

    public List<Binding> all() {
        return byId.values().stream().map(device -> device.binding).collect(Collectors.toList());
    }

    public int size() {
        return byId.size();
    }

    public Optional<Binding> find(String id) {
        return binding(byId.get(id));
    }

    public Optional<Binding> at(Station station) {
        return binding(byStation.get(station));
    }

    public Optional<Binding> holderOf(IpAddress address) {
        return binding(holder(address));
    }

    /** The device on the campus that takes frames for an address: its holder, or the router that it is behind. */
    public Optional<Binding> deviceFor(Policy policy, IpAddress address) {
        return holderOf(policy.nextHop(address));
    }

    public boolean isInAuditMode(Policy policy, IpAddress source) {
        return policy.audit.lists(source)
                && deviceFor(policy, source).filter(policy.audit::excludes).isEmpty();
    }

    /** A restart forgets connections, and one whose service speaks next would hang. So for a while a service may speak first. */
    public boolean mayHaveForgottenConnections(Binding device, long now) {
        return device.since < started && now - started < RECOVERY_MILLIS;
    }

    /** The id of {@link #holderOf}, interned, without reading the binding. */
    public Optional<HashedValue<String>> idAt(IpAddress address) {
        return Optional.ofNullable(idByAddress.getHashed(address));
    }

    public List<Binding> withMac(MacAddress mac) {
        return byMac.get(mac).stream().map(device -> device.binding).collect(Collectors.toList());
    }

    public List<Binding> on(ConnectPoint port) {
        return Lists.transform(onPort(port), device -> device.binding);
    }

    public boolean hasAddressesOn(ConnectPoint port) {
        return byPort.get(port).stream()
                .anyMatch(device -> !device.binding.addresses().isEmpty());
    }

    /** False from when a device's port goes down until the device sends a frame again. */
    public boolean isPresent(Binding binding) {
        return !byId.get(binding.id).isUnplugged();
    }

    /** False once its MAC address has been taken over at another port. */
    public boolean holdsMac(Binding binding) {
        return !byId.get(binding.id).isDisplaced();
    }

    /** Those that are plugged in, and hold their MAC address. */
    public List<Binding> attached() {
        return byId.values().stream()
                .filter(this::isAttached)
                .map(device -> device.binding)
                .collect(Collectors.toList());
    }

    public void remove(String id, long now) {
        remove(byId.get(id), now);
    }

    /** For what does not bear on who holds what. Does nothing if the binding is gone, or stays the same. */
    public void annotate(String id, UnaryOperator<Binding> change, long now) {
        HostState device = byId.get(id);
        Binding changed = device == null ? null : change.apply(device.binding);
        if (changed != null
                && !(changed.owner.equals(device.binding.owner)
                        && changed.fingerprint.equals(device.binding.fingerprint))) {
            update(device, changed, now);
        }
    }

    public void portWentDown(ConnectPoint port, long now) {
        for (HostState device : onPort(port)) {
            if (!device.isUnplugged()) {
                device.unpluggedAt = now;
                changed(device, now);
            }
        }
    }

    void noteFrame(HostState device, long now) {
        device.lastSeen = now;
        if (device.isUnplugged()) {
            device.unpluggedAt = HostState.NEVER;
            changed(device, now);
        }
    }

    List<HostState> devices() {
        return List.copyOf(byId.values());
    }

    HostState device(Station station) {
        return byStation.get(station);
    }

    HostState holder(IpAddress address) {
        return byId.get(idByAddress.get(address));
    }

    List<HostState> onPort(ConnectPoint port) {
        return List.copyOf(byPort.get(port));
    }

    /** The devices that use this station's MAC address on other ports. */
    List<HostState> sameMacElsewhere(Station station) {
        return byMac.get(station.mac).stream()
                .filter(device -> !device.station().port.equals(station.port))
                .collect(Collectors.toList());
    }

    HostState add(Binding binding, long now) {
        HostState device = new HostState(binding, now);
        index(device);
        records.save(binding);
        context.publish(IsolationEvent.Type.BINDING_ADDED, () -> binding);
        tellAuthenticator(device);
        return device;
    }

    void update(HostState device, Binding binding, long now) {
        unindex(device);
        device.binding = binding;
        index(device);
        records.save(binding);
        context.publish(IsolationEvent.Type.BINDING_UPDATED, () -> binding);
        changed(device, now);
    }

    void remove(HostState device, long now) {
        unindex(device);
        byId.remove(device.binding.id);
        records.delete(device.binding);
        context.publish(IsolationEvent.Type.BINDING_REMOVED, () -> device.binding);
        changed(device, now);
    }

    /** A crash can fall between the two writes of a takeover. Bindings come newest first, and the newer one wins. */
    private void restore(Binding stored, long now) {
        if (byStation.containsKey(stored.station)) {
            records.delete(stored);
            return;
        }
        Binding binding = stored;
        for (IpAddress address : stored.addresses()) {
            binding = idByAddress.get(address) != null ? binding.without(address) : binding;
        }
        HostState device = new HostState(binding, now);
        if (binding.addresses().isEmpty() && !sameMacElsewhere(binding.station).isEmpty()) {
            device.displacedAt = now;
        }
        index(device);
    }

    private void changed(HostState device, long now) {
        listener.changed(device.binding.id, now);
        tellAuthenticator(device);
    }

    private void tellAuthenticator(HostState device) {
        context.authenticator().ifPresent(authenticator -> {
            if (isAttached(device)) {
                authenticator.onDevice(device.binding);
            } else {
                authenticator.onDeviceGone(device.binding.id);
            }
        });
    }

    private boolean isAttached(HostState device) {
        return byId.get(device.binding.id) == device && !device.isUnplugged() && !device.isDisplaced();
    }

    private void index(HostState device) {
        byId.put(device.binding.id, device);
        byStation.put(device.station(), device);
        byMac.put(device.station().mac, device);
        byPort.put(device.station().port, device);
        device.binding.addresses().forEach(address -> idByAddress.put(address, device.binding.id.intern()));
    }

    private void unindex(HostState device) {
        byStation.remove(device.station());
        byMac.remove(device.station().mac, device);
        byPort.remove(device.station().port, device);
        device.binding.addresses().forEach(idByAddress::remove);
    }

    private static Optional<Binding> binding(HostState device) {
        return device == null ? Optional.empty() : Optional.of(device.binding);
    }
}

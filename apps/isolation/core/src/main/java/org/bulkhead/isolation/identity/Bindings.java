package org.bulkhead.isolation.identity;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.bulkhead.common.AddressMap;
import org.bulkhead.common.Hashed;
import org.bulkhead.isolation.context.Records;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Station;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** The table of bindings. Who gets into it is the {@link Registrar}'s decision. */
public final class Bindings {
    /** Hears of a binding that has changed or gone, and with it perhaps the basis of grants and connections. */
    public interface Listener {
        void changed(String binding, long now);
    }

    private final Records<Binding> records;
    private final Listener listener;
    private final Map<String, Device> byId = new LinkedHashMap<>();
    private final Map<Station, Device> byStation = new HashMap<>();
    private final AddressMap<String> idByAddress = new AddressMap<>();
    private final SetMultimap<MacAddress, Device> byMac = LinkedHashMultimap.create();
    private final SetMultimap<ConnectPoint, Device> byPort = LinkedHashMultimap.create();

    public Bindings(Records<Binding> records, Listener listener, long now) {
        this.records = records;
        this.listener = listener;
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

    /** The id of {@link #holderOf}, interned, without reading the binding. */
    public Optional<Hashed<String>> idAt(IpAddress address) {
        return Optional.ofNullable(idByAddress.getHashed(address));
    }

    public List<Binding> withMac(MacAddress mac) {
        return byMac.get(mac).stream().map(device -> device.binding).collect(Collectors.toList());
    }

    public boolean hasAddressesOn(ConnectPoint port) {
        return byPort.get(port).stream()
                .anyMatch(device -> !device.binding.addresses().isEmpty());
    }

    /** False from when a device's port goes down until the device itself is heard again. */
    public boolean isPresent(Binding binding) {
        return !byId.get(binding.id).isUnplugged();
    }

    public void remove(String id, long now) {
        remove(byId.get(id), now);
    }

    public void portWentDown(ConnectPoint port, long now) {
        for (Device device : onPort(port)) {
            if (!device.isUnplugged()) {
                device.unpluggedAt = now;
                listener.changed(device.binding.id, now);
            }
        }
    }

    List<Device> devices() {
        return List.copyOf(byId.values());
    }

    Device device(Station station) {
        return byStation.get(station);
    }

    Device holder(IpAddress address) {
        return byId.get(idByAddress.get(address));
    }

    List<Device> onPort(ConnectPoint port) {
        return List.copyOf(byPort.get(port));
    }

    /** The devices that use this station's MAC address on other ports. */
    List<Device> namesakes(Station station) {
        return byMac.get(station.mac).stream()
                .filter(device -> !device.station().port.equals(station.port))
                .collect(Collectors.toList());
    }

    Device add(Binding binding, long now) {
        Device device = new Device(binding, now);
        index(device);
        records.save(binding);
        return device;
    }

    void update(Device device, Binding binding, long now) {
        unindex(device);
        device.binding = binding;
        index(device);
        records.save(binding);
        listener.changed(binding.id, now);
    }

    void remove(Device device, long now) {
        unindex(device);
        byId.remove(device.binding.id);
        records.delete(device.binding);
        listener.changed(device.binding.id, now);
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
        Device device = new Device(binding, now);
        if (binding.addresses().isEmpty() && !namesakes(binding.station).isEmpty()) {
            device.displacedAt = now;
        }
        index(device);
    }

    private void index(Device device) {
        byId.put(device.binding.id, device);
        byStation.put(device.station(), device);
        byMac.put(device.station().mac, device);
        byPort.put(device.station().port, device);
        device.binding.addresses().forEach(address -> idByAddress.put(address, device.binding.id.intern()));
    }

    private void unindex(Device device) {
        byStation.remove(device.station());
        byMac.remove(device.station().mac, device);
        byPort.remove(device.station().port, device);
        device.binding.addresses().forEach(idByAddress::remove);
    }

    private static Optional<Binding> binding(Device device) {
        return device == null ? Optional.empty() : Optional.of(device.binding);
    }
}

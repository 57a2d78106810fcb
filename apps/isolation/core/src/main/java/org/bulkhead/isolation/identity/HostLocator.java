package org.bulkhead.isolation.identity;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Attachment;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** Finds the device that a frame is for. An unknown one is probed for, and the frame waits. */
@RequiredArgsConstructor
public final class HostLocator {
    private static final long WAIT_MILLIS = 1_000;
    private static final int WAITING_PER_PORT = 128;
    private static final long SWEEP_INTERVAL_MILLIS = 100;

    private final Map<IpAddress, Search> searches = new HashMap<>();
    private final Multiset<ConnectPoint> waitingByPort = HashMultiset.create();
    private long nextSweep;

    private final EngineContext context;
    private final Topology topology;
    private final BindingTable bindings;

    /** The device that takes frames for the address. If empty, the frame may come back through {@link #found}. */
    public Optional<Binding> locate(IpAddress destination, Station sender, Frame frame, long now) {
        IpAddress address = context.policy().nextHop(destination);
        Optional<Binding> holder = bindings.holderOf(address);
        if (holder.filter(bindings::isPresent).isPresent()) {
            return holder;
        }
        if (waitingByPort.count(sender.port) < WAITING_PER_PORT) {
            Search search = searches.get(address);
            // One without frames has only sent the probe, which some hosts ignore.
            if (search == null || search.waiting.isEmpty()) {
                search = new Search(now);
                searches.put(address, search);
                ask(address, sender, frame, now);
            }
            search.waiting.add(Map.entry(sender.port, frame));
            waitingByPort.add(sender.port);
        }
        return Optional.empty();
    }

    /** Asks for a device where the policy or its binding puts it, with no frame waiting. */
    public void seek(IpAddress destination, long now) {
        IpAddress address = context.policy().nextHop(destination);
        if (searches.putIfAbsent(address, new Search(now)) == null) {
            expected(address).ifPresent(station -> probe(address, station));
        }
    }

    /** The holder of an address has sent a frame, so the frames that waited for it are handled again. */
    public void found(IpAddress address, BiConsumer<ConnectPoint, Frame> again) {
        Search search = searches.remove(address);
        if (search != null) {
            stopWaiting(search);
            search.waiting.forEach(entry -> again.accept(entry.getKey(), entry.getValue()));
        }
    }

    public void tick(long now) {
        searches.values().removeIf(search -> {
            boolean over = now - search.started >= WAIT_MILLIS;
            if (over) {
                stopWaiting(search);
            }
            return over;
        });
    }

    private Optional<Station> expected(IpAddress address) {
        return context.policy()
                .locationOf(address)
                .attachment
                .map(Attachment::station)
                .or(() -> bindings.holderOf(address).map(known -> known.station));
    }

    private void probe(IpAddress address, Station station) {
        context.emit(station.port, FrameBuilder.neighbourProbe(address, station.mac, station.vlan));
    }

    private void ask(IpAddress address, Station sender, Frame frame, long now) {
        Station expected = expected(address).orElse(null);
        if (expected != null) {
            probe(address, expected);
            // Routers, and hosts that filter by reverse path, ignore the probe's link-local source. The sender may
            // reach this host, so its name gives nothing away, but a switch that both share must not see it on this
            // port.
            if (address.isIp4() && frame.source().isIp4() && !expected.port.equals(sender.port)) {
                context.emit(
                        expected.port,
                        FrameBuilder.arpRequest(sender.mac, frame.source(), address, expected.mac, expected.vlan));
            }
        } else if (!context.policy().locationOf(address).isNowhere()
                && bindings.isInAuditMode(context.policy(), frame.source())
                && now >= nextSweep) {
            // Audit mode must not cut off a printer that never speaks first. The probe does not say who is asking.
            nextSweep = now + SWEEP_INTERVAL_MILLIS;
            byte[] probe = FrameBuilder.neighbourProbe(address, MacAddress.BROADCAST, sender.vlan);
            topology.accessPorts(now).forEach(port -> context.emit(port, probe));
        }
    }

    private void stopWaiting(Search search) {
        search.waiting.forEach(entry -> waitingByPort.remove(entry.getKey()));
    }

    @RequiredArgsConstructor
    private static final class Search {
        final long started;
        final List<Map.Entry<ConnectPoint, Frame>> waiting = new ArrayList<>();
    }
}

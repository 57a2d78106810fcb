package org.bulkhead.isolation.packet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.connection.ConnectionEntry;
import org.bulkhead.isolation.connection.ConnectionManager;
import org.bulkhead.isolation.connection.ConnectionTable;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.Protocol;
import org.onosproject.net.ConnectPoint;

/** Sends a datagram's later fragments, which have no ports, wherever its first one was allowed to go. */
@RequiredArgsConstructor
public final class FragmentForwarder {
    private static final long KEEP_MILLIS = 2_000;
    private static final int DATAGRAMS_PER_DEVICE = 64;
    /** A datagram of 64 kB in the smallest fragments that a real link makes. */
    private static final int HELD_PER_DATAGRAM = 128;

    private static final int MAX_HELD = 32_768;

    private final Map<String, Map<Object, Datagram>> byDevice = new HashMap<>();
    private int held;

    private final EngineContext context;
    private final BindingTable bindings;
    private final ConnectionTable table;
    private final ConnectionManager connectionManager;

    /** Call after the first fragment has been evaluated. */
    void onFirst(Binding sender, Frame first, long now) {
        Datagram datagram = datagram(sender, first, now);
        datagram.first = first;
        table.matching(first).ifPresent(entry -> {
            datagram.early.forEach(fragment -> connectionManager.forward(entry, fragment, now));
            drop(datagram);
        });
    }

    void onLater(Binding sender, Frame fragment, long now) {
        Datagram datagram = datagram(sender, fragment, now);
        Optional<ConnectionEntry> entry =
                datagram.first == null ? liveBetween(sender, fragment).findFirst() : table.matching(datagram.first);
        if (entry.isPresent()) {
            connectionManager.forward(entry.get(), fragment, now);
        } else if (datagram.early.size() < HELD_PER_DATAGRAM && held < MAX_HELD) {
            datagram.early.add(fragment);
            held++;
        }
    }

    /** A later fragment that a firewall or a router has let through goes on to its destination. */
    void onInspected(ConnectPoint port, Frame fragment, long now) {
        bindings.deviceFor(context.policy(), fragment.source()).stream()
                .flatMap(sender -> liveBetween(sender, fragment))
                .filter(entry -> entry.returnsAt(port))
                .filter(entry -> entry.hopAt(port, fragment).isPresent())
                .findFirst()
                .ifPresent(entry -> connectionManager.forward(
                        entry, fragment, entry.hopAt(port, fragment).getAsInt(), now));
    }

    void tick(long now) {
        for (Map<Object, Datagram> datagrams : byDevice.values()) {
            datagrams.values().removeIf(datagram -> now - datagram.started > KEEP_MILLIS && drop(datagram));
        }
        byDevice.values().removeIf(Map::isEmpty);
    }

    /**
     * Some switches match a first fragment's ports, so that the controller never sees it. The rest may then follow a
     * live connection of their protocol between the same addresses, unless that is TCP or ping: without a first fragment they add up to nothing.
     */
    private Stream<ConnectionEntry> liveBetween(Binding sender, Frame fragment) {
        return bindings.deviceFor(context.policy(), fragment.destination()).stream()
                .flatMap(receiver -> table.between(sender.id, receiver.id)
                        .filter(entry -> entry.state == ConnectionEntry.State.LIVE)
                        .filter(entry ->
                                joins(entry.connection, fragment) || joins(entry.connection.reverse(), fragment)));
    }

    private static boolean joins(FiveTuple connection, Frame fragment) {
        return connection.protocol.number == fragment.ipProtocol()
                && connection.protocol != Protocol.TCP
                && connection.protocol != Protocol.ICMP
                && connection.source.equals(fragment.source())
                && connection.destination.equals(fragment.destination());
    }

    private Datagram datagram(Binding sender, Frame fragment, long now) {
        Map<Object, Datagram> datagrams = byDevice.computeIfAbsent(sender.id, any -> new LinkedHashMap<>());
        Datagram datagram = datagrams.computeIfAbsent(fragment.datagram(), any -> new Datagram(now));
        if (datagrams.size() > DATAGRAMS_PER_DEVICE) {
            drop(datagrams.remove(datagrams.keySet().iterator().next()));
        }
        return datagram;
    }

    private boolean drop(Datagram datagram) {
        held -= datagram.early.size();
        datagram.early.clear();
        return true;
    }

    @RequiredArgsConstructor
    private static final class Datagram {
        final long started;
        final List<Frame> early = new ArrayList<>();
        Frame first;
    }
}

package org.bulkhead.isolation.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.common.packet.Frame;
import org.bulkhead.common.packet.Protocol;
import org.bulkhead.isolation.model.Binding;
import org.onosproject.net.ConnectPoint;

/** Sends a datagram's later fragments, which have no ports, wherever its first one was allowed to go. */
final class Fragments {
    private static final long KEEP_MILLIS = 2_000;
    private static final int DATAGRAMS_PER_DEVICE = 64;
    /** A datagram of 64 kB in the smallest fragments that a real link makes. */
    private static final int HELD_PER_DATAGRAM = 128;

    private static final int HELD_IN_ALL = 32_768;

    private final Parts parts;
    private final Paths paths;
    private final Map<String, Map<Object, Datagram>> byDevice = new HashMap<>();
    private int held;

    Fragments(Parts parts, Paths paths) {
        this.parts = parts;
        this.paths = paths;
    }

    /** Call once the first fragment has been judged. */
    void onFirst(Binding sender, Frame first, long now) {
        Datagram datagram = datagram(sender, first, now);
        datagram.first = first;
        parts.connections.carrying(first).ifPresent(tracked -> {
            datagram.early.forEach(fragment -> paths.carry(tracked, fragment, now));
            drop(datagram);
        });
    }

    void onLater(Binding sender, Frame fragment, long now) {
        Datagram datagram = datagram(sender, fragment, now);
        Optional<Tracked> tracked = datagram.first == null
                ? liveBetween(sender, fragment).findFirst()
                : parts.connections.carrying(datagram.first);
        if (tracked.isPresent()) {
            paths.carry(tracked.get(), fragment, now);
        } else if (datagram.early.size() < HELD_PER_DATAGRAM && held < HELD_IN_ALL) {
            datagram.early.add(fragment);
            held++;
        }
    }

    /** A later fragment that a firewall has let through goes on to its destination. */
    void onInspected(ConnectPoint port, Frame fragment, long now) {
        parts.deviceFor(fragment.source()).stream()
                .flatMap(sender -> liveBetween(sender, fragment))
                .filter(tracked ->
                        tracked.firewall.filter(firewall -> firewall.has(port)).isPresent())
                .filter(tracked -> tracked.hopAt(port, fragment).isPresent())
                .findFirst()
                .ifPresent(tracked -> paths.carry(
                        tracked, fragment, tracked.hopAt(port, fragment).getAsInt(), now));
    }

    void tick(long now) {
        for (Map<Object, Datagram> datagrams : byDevice.values()) {
            datagrams.values().removeIf(datagram -> now - datagram.started > KEEP_MILLIS && drop(datagram));
        }
        byDevice.values().removeIf(Map::isEmpty);
    }

    /**
     * Some switches match a first fragment's ports, so that the controller never sees it. The rest may then follow a
     * live UDP connection between the same addresses: without a first fragment they add up to nothing.
     */
    private Stream<Tracked> liveBetween(Binding sender, Frame fragment) {
        return parts.deviceFor(fragment.destination()).filter(receiver -> fragment.isUdp()).stream()
                .flatMap(receiver -> parts.connections
                        .between(sender.id, receiver.id)
                        .filter(tracked -> tracked.state == Tracked.State.LIVE)
                        .filter(tracked ->
                                joins(tracked.connection, fragment) || joins(tracked.connection.reverse(), fragment)));
    }

    private static boolean joins(Connection connection, Frame fragment) {
        return connection.protocol == Protocol.UDP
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

    private static final class Datagram {
        final long started;
        final List<Frame> early = new ArrayList<>();
        Frame first;

        Datagram(long started) {
            this.started = started;
        }
    }
}

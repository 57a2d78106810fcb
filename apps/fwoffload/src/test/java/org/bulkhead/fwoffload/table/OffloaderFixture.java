package org.bulkhead.fwoffload.table;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;

/** An offloader with switches that answer when they are told to, and that keep their own list of what they hold. */
public final class OffloaderFixture implements BypassWriter {
    public final Offloader offloader;
    public final List<BypassEntry> held = new ArrayList<>();
    public long now = 1_000_000;
    public int installs;

    final Queue<Runnable> answers = new ArrayDeque<>();
    /** By destination port, which also names the service. */
    final Map<Integer, List<String>> routes = new HashMap<>();

    boolean refusing;
    int mostHeld;

    private int nextPort = 1;

    public OffloaderFixture(Map<String, String> properties, Function<OffloadSettings, OffloadPolicy> policy) {
        OffloadSettings settings = OffloadSettings.read(properties);
        offloader = new Offloader(settings, policy.apply(settings), this);
    }

    public ConnectionRecord accept(Protocol protocol, int port, int firstPacketBytes) {
        FiveTuple connection = new FiveTuple(
                protocol,
                IpAddress.valueOf("10.0.0.11"),
                nextPort++ % 60_000 + 1,
                IpAddress.valueOf("2001:db8::1"),
                port);
        return offloader.accepted(connection, firstPacketBytes, now);
    }

    public ConnectionRecord open(int port) {
        ConnectionRecord record = accept(Protocol.TCP, port, 60);
        offloader.established(record, now);
        settle();
        return record;
    }

    /** The bytes are counted wherever they go. */
    public void carry(ConnectionRecord record, long bytes) {
        if (record.isOffloaded()) {
            offloader.polled(record.entry, record.entry.packets + 1, record.entry.bytes + bytes, now);
        } else {
            offloader.counted(record, record.firewallPackets() + 1, record.firewallBytes() + bytes, now);
        }
        settle();
    }

    public ConnectionRecord end(ConnectionRecord record, long firewallBytes) {
        offloader.ended(record, 0, firewallBytes, "closed", now);
        return record;
    }

    public void settle() {
        while (!answers.isEmpty()) {
            answers.remove().run();
        }
    }

    @Override
    public void plan(BypassEntry entry) {
        answers.add(() -> offloader.planned(entry, "port" + port(entry), route(entry), now));
    }

    @Override
    public void install(BypassEntry entry) {
        installs++;
        held.add(entry);
        for (String name : route(entry)) {
            long there = held.stream().filter(one -> route(one).contains(name)).count();
            mostHeld = Math.max(mostHeld, (int) there);
        }
        answers.add(() -> {
            if (refusing) {
                held.remove(entry);
                offloader.failed(entry, "refused", now);
            } else {
                offloader.installed(entry, route(entry), now);
            }
        });
    }

    @Override
    public void remove(BypassEntry entry, String cause) {
        held.remove(entry);
    }

    private List<String> route(BypassEntry entry) {
        return routes.getOrDefault(port(entry), List.of("s1"));
    }

    private static int port(BypassEntry entry) {
        return entry.record.connection.destinationPort;
    }
}

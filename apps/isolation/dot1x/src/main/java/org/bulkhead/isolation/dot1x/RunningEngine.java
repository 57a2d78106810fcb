package org.bulkhead.isolation.dot1x;

import java.net.InetSocketAddress;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.PortAccess;
import org.bulkhead.isolation.api.PortAccessListener;
import org.bulkhead.isolation.dot1x.api.Dot1xSettings;
import org.bulkhead.isolation.dot1x.radius.RadiusOutput;
import org.bulkhead.isolation.dot1x.radius.RadiusPacket;
import org.bulkhead.isolation.dot1x.session.Dot1xEngine;
import org.bulkhead.isolation.dot1x.session.RadiusSessions;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.EventLoop;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.UdpListener;
import org.onosproject.net.DeviceId;

/** Connects an engine to its sockets and to isolation, for as long as its settings stay the same. */
final class RunningEngine implements PortAccessListener, AutoCloseable {
    private interface DatagramHandler {
        void onDatagram(InetSocketAddress from, byte[] bytes, long now);
    }

    final Dot1xSettings settings;
    final Dot1xEngine engine;
    final List<String> failures = new ArrayList<>();

    private final EventLoop loop;
    private final AuditLog audit;
    private final Lifecycle running = new Lifecycle();
    private final PortAccess ports;

    /** Until isolation has named the devices, the engine would take all for gone. Read on the loop alone. */
    private boolean attached;

    private volatile boolean closed;

    /** Call it on the loop. */
    RunningEngine(
            Dot1xSettings settings,
            RadiusSessions sessions,
            IsolationService isolation,
            EventLoop loop,
            AuditLog audit) {
        this.settings = settings;
        this.loop = loop;
        this.audit = audit;
        boolean asks = !settings.servers.isEmpty();
        Optional<UdpListener> client = open(asks, 0, "servers");
        Optional<UdpListener> accounting =
                open(!settings.accessPoints.isEmpty(), settings.accountingPort, "accountingPort");
        Optional<UdpListener> dynamic = open(asks, settings.dynamicAuthorizationPort, "dynamicAuthorizationPort");
        ports = running.own(isolation.attach(this));
        engine = new Dot1xEngine(
                settings, sessions, ports::send, outputOf(client), outputOf(accounting), outputOf(dynamic));
        listen(client, engine.client::onDatagram);
        listen(accounting, engine.accounting::onDatagram);
        listen(dynamic, engine.dynamic::onDatagram);
    }

    boolean isAttached() {
        return attached;
    }

    @Override
    public void onAttached(List<Binding> devices, Set<DeviceId> switches) {
        post(() -> {
            engine.onAttached(devices, switches);
            attached = true;
        });
    }

    @Override
    public void onDevice(Binding device) {
        post(() -> engine.onDevice(device));
    }

    @Override
    public void onDeviceGone(String binding) {
        post(() -> engine.onDeviceGone(binding));
    }

    @Override
    public void onSwitch(DeviceId device, boolean connected) {
        post(() -> engine.onSwitch(device, connected));
    }

    @Override
    public void onEapol(Binding sender, byte[] eapol) {
        offer(sender.station.port, now -> engine.onEapol(sender, eapol, now));
    }

    @Override
    public void close() {
        closed = true;
        running.close();
    }

    private Optional<UdpListener> open(boolean needed, int port, String field) {
        try {
            return needed ? Optional.of(running.own(new UdpListener(port))) : Optional.empty();
        } catch (SocketException e) {
            failures.add(field + ": cannot listen on UDP port " + port + " (" + e.getMessage()
                    + "); free it or choose another");
            return Optional.empty();
        }
    }

    private void listen(Optional<UdpListener> socket, DatagramHandler handler) {
        socket.ifPresent(open -> open.start(
                "dot1x",
                RadiusPacket.MAX_BYTES,
                (from, bytes) -> offer(List.of(open, from.getAddress()), now -> handler.onDatagram(from, bytes, now))));
    }

    private RadiusOutput outputOf(Optional<UdpListener> socket) {
        return new RadiusOutput((to, bytes) -> socket.ifPresent(open -> open.send(to, bytes)), audit::record);
    }

    private void post(Runnable event) {
        loop.execute(() -> unlessClosed(event));
    }

    /** Senders take turns, and one that floods loses only its own. */
    private void offer(Object sender, LongConsumer packet) {
        loop.offer(sender, () -> unlessClosed(() -> packet.accept(System.currentTimeMillis())));
    }

    private void unlessClosed(Runnable work) {
        if (!closed) {
            work.run();
        }
    }
}

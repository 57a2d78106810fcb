package org.bulkhead.telemetry.export;

import com.google.common.util.concurrent.RateLimiter;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.telemetry.api.AttributedFlow;
import org.bulkhead.telemetry.api.TelemetrySettings;

/** Sends flows to an IPFIX collector over UDP. */
public final class IpfixExport implements FlowExport {
    /** A second's flows at once would overflow the collector's socket. */
    private final RateLimiter datagrams = RateLimiter.create(20_000);

    private final IpfixEncoder encoder = new IpfixEncoder();
    private final InetSocketAddress target;
    private final IntConsumer lost;
    private final DatagramChannel channel;
    private volatile String failure;

    public IpfixExport(TelemetrySettings.IpfixTarget settings, IntConsumer lost) throws IOException {
        target = new InetSocketAddress(settings.address.toInetAddress(), settings.port);
        this.lost = lost;
        channel = DatagramChannel.open();
    }

    @Override
    public void onFlows(List<AttributedFlow> flows) {
        try {
            for (ByteBuffer message : encoder.encode(flows, System.currentTimeMillis())) {
                datagrams.acquire();
                channel.send(message, target);
            }
            failure = null;
        } catch (IOException e) {
            failure = "IPFIX cannot be sent to " + target.getHostString() + ": " + e.getMessage();
            lost.accept(flows.size());
        }
    }

    @Override
    public Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public void close() {
        Lifecycle.quietly(channel);
    }
}

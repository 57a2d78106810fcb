package org.bulkhead.fwoffload.onos;

import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import lombok.RequiredArgsConstructor;
import lombok.Setter;
import org.bulkhead.fwoffload.api.OffloadStatus;
import org.bulkhead.fwoffload.pool.FirewallWiring;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.SflowDecoder;
import org.bulkhead.runtime.api.UdpListener;
import org.onlab.packet.IpAddress;

/** Listens for sFlow on the port that the wiring names, and accepts only the senders that it names. */
@RequiredArgsConstructor
final class SflowReceiver implements AutoCloseable {
    private final BiConsumer<IpAddress, List<FlowRecord>> sink;
    /** Gets each datagram too. */
    @Setter
    private volatile BiConsumer<IpAddress, ByteBuffer> tap = (sender, datagram) -> {};

    private final AtomicLong samples = new AtomicLong();
    private final AtomicLong malformed = new AtomicLong();
    private final AtomicLong foreign = new AtomicLong();
    private volatile FirewallWiring wiring = FirewallWiring.NONE;
    private UdpListener listener;
    private String failure;

    /** Call it again and again, so that a port that was busy is tried anew. */
    synchronized void configure(FirewallWiring next) {
        if (next.sflowPort != wiring.sflowPort) {
            close();
        }
        wiring = next;
        failure = null;
        if (next.sflowPort != 0 && listener == null) {
            try {
                listener = new UdpListener(next.sflowPort)
                        .start(
                                "fwoffload",
                                UdpListener.ANY_LENGTH,
                                (from, bytes) -> take(IpAddress.valueOf(from.getAddress()), ByteBuffer.wrap(bytes)));
            } catch (SocketException e) {
                failure = "Cannot listen for sFlow on port " + next.sflowPort + ": " + e.getMessage();
            }
        }
    }

    synchronized Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    boolean isWired() {
        return wiring.sflowPort != 0;
    }

    OffloadStatus.Sflow status() {
        return new OffloadStatus.Sflow(wiring.sflowPort, samples.get(), malformed.get(), foreign.get());
    }

    @Override
    public synchronized void close() {
        if (listener != null) {
            listener.close();
            listener = null;
        }
    }

    private void take(IpAddress sender, ByteBuffer datagram) {
        if (wiring.sflowFrom.stream().noneMatch(prefix -> prefix.contains(sender))) {
            foreign.incrementAndGet();
            return;
        }
        tap.accept(sender, datagram.duplicate());
        SflowDecoder.decode(datagram, System.currentTimeMillis())
                .ifPresentOrElse(
                        found -> {
                            samples.addAndGet(found.size());
                            sink.accept(sender, found);
                        },
                        malformed::incrementAndGet);
    }
}

package org.bulkhead.fwoffload.onos;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import lombok.RequiredArgsConstructor;
import lombok.Setter;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.fwoffload.api.OffloadStatus;
import org.bulkhead.fwoffload.pool.FirewallWiring;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.SflowDecoder;
import org.onlab.packet.IpAddress;
import org.onlab.util.Tools;

/** Listens for sFlow on the port that the wiring names, and accepts only the senders that it names. */
@RequiredArgsConstructor
@Slf4j
final class SflowReceiver implements AutoCloseable {
    private static final int MAX_DATAGRAM_BYTES = 1 << 16;

    private final BiConsumer<IpAddress, List<FlowRecord>> sink;
    /** Gets each datagram too, for as long as the call lasts. */
    @Setter
    private volatile BiConsumer<IpAddress, ByteBuffer> tap = (sender, datagram) -> {};

    private final AtomicLong samples = new AtomicLong();
    private final AtomicLong malformed = new AtomicLong();
    private final AtomicLong foreign = new AtomicLong();
    private volatile FirewallWiring wiring = FirewallWiring.NONE;
    private DatagramChannel channel;
    private String failure;

    /** Call it again and again, so that a port that was busy is tried anew. */
    synchronized void configure(FirewallWiring next) {
        if (next.sflowPort != wiring.sflowPort) {
            close();
        }
        wiring = next;
        failure = null;
        if (next.sflowPort != 0 && (channel == null || !channel.isOpen())) {
            try {
                DatagramChannel opened = DatagramChannel.open();
                channel = opened;
                opened.bind(new InetSocketAddress(next.sflowPort));
                Tools.namedThreads("bulkhead-fwoffload-sflow")
                        .newThread(() -> receive(opened))
                        .start();
            } catch (IOException e) {
                close();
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
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            log.warn("Could not close the sFlow port: {}", e.toString());
        }
    }

    private void receive(DatagramChannel from) {
        ByteBuffer buffer = ByteBuffer.allocate(MAX_DATAGRAM_BYTES);
        try (from) {
            while (from.isOpen()) {
                InetSocketAddress sender = (InetSocketAddress) from.receive(buffer.clear());
                take(IpAddress.valueOf(sender.getAddress()), buffer.flip());
            }
        } catch (IOException e) {
            log.debug("The sFlow port is closed", e);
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

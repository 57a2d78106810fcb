package org.bulkhead.fwoffload.onos;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.fwoffload.pool.Wiring;
import org.bulkhead.fwoffload.sflow.Datagram;
import org.bulkhead.fwoffload.sflow.Sample;
import org.bulkhead.runtime.api.Json;
import org.onlab.packet.IpAddress;
import org.onlab.util.Tools;

/** Listens for sFlow on the port that the wiring names, and believes only the senders that it names. */
@RequiredArgsConstructor
@Slf4j
final class SflowReceiver implements AutoCloseable {
    private static final int MAX_DATAGRAM_BYTES = 1 << 16;

    private final BiConsumer<IpAddress, List<Sample>> sink;
    private final AtomicLong samples = new AtomicLong();
    private final AtomicLong malformed = new AtomicLong();
    private final AtomicLong foreign = new AtomicLong();
    private volatile Wiring wiring = Wiring.NONE;
    private DatagramChannel channel;
    private String failure;

    /** Call it again and again, so that a port that was busy is tried anew. */
    synchronized void configure(Wiring wanted) {
        if (wanted.sflowPort != wiring.sflowPort) {
            close();
        }
        wiring = wanted;
        failure = null;
        if (wanted.sflowPort != 0 && (channel == null || !channel.isOpen())) {
            try {
                DatagramChannel opened = DatagramChannel.open();
                channel = opened;
                opened.bind(new InetSocketAddress(wanted.sflowPort));
                Tools.namedThreads("bulkhead-fwoffload-sflow")
                        .newThread(() -> receive(opened))
                        .start();
            } catch (IOException e) {
                close();
                failure = "Cannot listen for sFlow on port " + wanted.sflowPort + ": " + e.getMessage();
            }
        }
    }

    synchronized Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    boolean isWired() {
        return wiring.sflowPort != 0;
    }

    ObjectNode toJson() {
        return Json.object()
                .put("port", wiring.sflowPort)
                .put("samples", samples.get())
                .put("malformed", malformed.get())
                .put("foreign", foreign.get());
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
        Datagram.parse(datagram)
                .ifPresentOrElse(
                        found -> {
                            samples.addAndGet(found.size());
                            sink.accept(sender, found);
                        },
                        malformed::incrementAndGet);
    }
}

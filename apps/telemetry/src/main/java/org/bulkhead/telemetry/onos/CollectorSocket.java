package org.bulkhead.telemetry.onos;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.telemetry.api.TelemetrySettings;
import org.bulkhead.telemetry.api.TelemetryStatus.Loss;
import org.bulkhead.telemetry.collect.DatagramDecoder;
import org.onlab.packet.IpAddress;

/** Listens on one collector's UDP port. */
@Slf4j
public final class CollectorSocket implements AutoCloseable {
    private static final int MAX_DATAGRAM_BYTES = 1 << 16;
    /** The kernel gives no more than net.core.rmem_max. */
    private static final int BUFFER_BYTES = 16 << 20;

    private final DatagramChannel channel;
    private final Thread thread;

    public CollectorSocket(TelemetrySettings.CollectorSettings settings, FlowPipeline pipeline) throws IOException {
        channel = DatagramChannel.open();
        try {
            channel.setOption(StandardSocketOptions.SO_RCVBUF, BUFFER_BYTES).bind(new InetSocketAddress(settings.port));
        } catch (IOException e) {
            channel.close();
            throw new IOException("cannot listen on UDP port " + settings.port + ": " + e.getMessage(), e);
        }
        DatagramDecoder decoder = new DatagramDecoder(settings, cause -> pipeline.lose(cause, 1));
        thread = new Thread(() -> receive(decoder, pipeline), "bulkhead-telemetry-collector");
        thread.start();
    }

    /** Returns when the port is free. */
    @Override
    public void close() throws IOException {
        channel.close();
        Uninterruptibles.joinUninterruptibly(thread);
    }

    private void receive(DatagramDecoder decoder, FlowPipeline pipeline) {
        ByteBuffer buffer = ByteBuffer.allocate(MAX_DATAGRAM_BYTES);
        while (channel.isOpen()) {
            try {
                InetSocketAddress sender = (InetSocketAddress) channel.receive(buffer.clear());
                pipeline.observe(decoder.decode(
                        IpAddress.valueOf(sender.getAddress()),
                        sender.getPort(),
                        buffer.flip(),
                        System.currentTimeMillis()));
            } catch (IOException e) {
                log.debug("The collector's port is closed", e);
            } catch (RuntimeException e) {
                log.debug("A datagram cannot be handled", e);
                pipeline.lose(Loss.MALFORMED, 1);
            }
        }
    }
}

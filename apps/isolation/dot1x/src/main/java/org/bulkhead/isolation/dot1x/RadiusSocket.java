package org.bulkhead.isolation.dot1x;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.util.Arrays;
import java.util.function.BiConsumer;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.isolation.dot1x.radius.RadiusPacket;

/** A UDP socket, and the thread that reads it. */
@Slf4j
final class RadiusSocket implements AutoCloseable {
    private final DatagramSocket socket;
    private Thread reader;

    /** Port 0 is any free one. */
    RadiusSocket(int port) throws SocketException {
        socket = new DatagramSocket(port);
    }

    void start(BiConsumer<InetSocketAddress, byte[]> receiver) {
        reader = new Thread(() -> read(receiver), "bulkhead-dot1x-udp-" + socket.getLocalPort());
        reader.setDaemon(true);
        reader.start();
    }

    /** A datagram that cannot be sent counts as lost. */
    void send(InetSocketAddress to, byte[] bytes) {
        try {
            socket.send(new DatagramPacket(bytes, bytes.length, to));
        } catch (IOException e) {
            log.debug("A datagram to {} is lost: {}", to, e.toString());
        }
    }

    /** Returns when the port is free. The kernel holds it for as long as a thread waits for a datagram. */
    @Override
    public void close() {
        socket.close();
        if (reader != null) {
            Uninterruptibles.joinUninterruptibly(reader);
        }
    }

    private void read(BiConsumer<InetSocketAddress, byte[]> receiver) {
        byte[] buffer = new byte[RadiusPacket.MAX_BYTES];
        while (!socket.isClosed()) {
            DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
            try {
                socket.receive(packet);
                receiver.accept(
                        (InetSocketAddress) packet.getSocketAddress(), Arrays.copyOf(buffer, packet.getLength()));
            } catch (IOException e) {
                log.debug("No datagram: {}", e.toString());
            }
        }
    }
}

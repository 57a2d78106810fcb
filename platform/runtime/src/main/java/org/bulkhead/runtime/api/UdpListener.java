package org.bulkhead.runtime.api;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.util.Arrays;
import java.util.function.BiConsumer;
import lombok.extern.slf4j.Slf4j;

/** A UDP socket, and the thread that reads it. */
@Slf4j
public final class UdpListener implements AutoCloseable {
    public static final int ANY_LENGTH = 1 << 16;

    private final DatagramSocket socket;
    private Thread reader;

    /** Port 0 is any free one. */
    public UdpListener(int port) throws SocketException {
        socket = new DatagramSocket(port);
    }

    /** The kernel gives no more than net.core.rmem_max. */
    public UdpListener(int port, int bufferBytes) throws SocketException {
        this(port);
        socket.setReceiveBufferSize(bufferBytes);
    }

    /** A longer datagram is cut short. The receiver must not wait for a thread that may close this. */
    public UdpListener start(String app, int maxBytes, BiConsumer<InetSocketAddress, byte[]> receiver) {
        reader = new Thread(
                () -> read(new byte[maxBytes], receiver), "bulkhead-" + app + "-udp-" + socket.getLocalPort());
        reader.setDaemon(true);
        reader.start();
        return this;
    }

    /** A datagram that cannot be sent counts as lost. */
    public void send(InetSocketAddress to, byte[] bytes) {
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

    private void read(byte[] buffer, BiConsumer<InetSocketAddress, byte[]> receiver) {
        while (!socket.isClosed()) {
            DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
            try {
                socket.receive(packet);
                receiver.accept(
                        (InetSocketAddress) packet.getSocketAddress(), Arrays.copyOf(buffer, packet.getLength()));
            } catch (IOException | RuntimeException e) {
                log.debug("A datagram is lost", e);
            }
        }
    }
}

package org.bulkhead.runtime.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class UdpListenerTest {
    @Test
    void itsPortCanBeUsedAgainAsSoonAsItIsClosed() throws Exception {
        InetSocketAddress address;
        try (DatagramSocket free = new DatagramSocket()) {
            address = new InetSocketAddress(InetAddress.getLoopbackAddress(), free.getLocalPort());
        }
        Semaphore received = new Semaphore(0);
        for (int round = 0; round < 1_000; round++) {
            try (UdpListener socket = new UdpListener(address.getPort())) {
                socket.start("test", 1, (from, bytes) -> received.release());
                socket.send(address, new byte[1]);
                assertThat(received.tryAcquire(20, TimeUnit.SECONDS)).isTrue();
            }
        }
    }
}

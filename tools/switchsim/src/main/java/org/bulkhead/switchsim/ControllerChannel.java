package org.bulkhead.switchsim;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import lombok.RequiredArgsConstructor;

/** A switch's connection to the controller. */
@RequiredArgsConstructor
final class ControllerChannel {
    private final EmulatedSwitch device;
    private final ByteBuffer inbox = ByteBuffer.allocateDirect(4 * SendBuffer.LONGEST_MESSAGE);
    private SocketChannel socket;
    private int losses;

    int losses() {
        return losses;
    }

    void ensureConnected(InetSocketAddress controller, Selector selector) throws IOException {
        if (socket == null || !socket.isOpen()) {
            socket = SocketChannel.open(controller);
            socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
            socket.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
            inbox.clear();
            device.greet();
        }
    }

    void read() throws IOException {
        try {
            if (socket.read(inbox) < 0) {
                lose();
            }
        } catch (IOException reset) {
            lose();
        }
        inbox.flip();
        while (inbox.remaining() >= 8 && inbox.remaining() >= nextLength()) {
            ByteBuffer message = inbox.slice().limit(nextLength());
            inbox.position(inbox.position() + message.limit());
            device.handle(message);
        }
        inbox.compact();
    }

    /** Returns whether something is left to send. */
    boolean write() throws IOException {
        ByteBuffer bytes = device.outbox.bytes();
        if (bytes.position() == 0 || !socket.isOpen()) {
            return false;
        }
        try {
            socket.write(bytes.flip());
        } catch (IOException reset) {
            lose();
        }
        return bytes.compact().position() > 0;
    }

    private int nextLength() {
        return Short.toUnsignedInt(inbox.getShort(inbox.position() + 2));
    }

    private void lose() throws IOException {
        losses++;
        socket.close();
    }
}

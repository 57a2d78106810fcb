package org.bulkhead.switchsim;

import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** What a switch has said and the controller has not yet been sent. */
final class SendBuffer {
    static final int LONGEST_MESSAGE = 0xffff;
    private static final byte OPENFLOW_13 = 4;

    private ByteBuffer bytes = ByteBuffer.allocateDirect(4 * LONGEST_MESSAGE);

    void send(int type, int xid, Consumer<ByteBuffer> body) {
        if (bytes.remaining() < LONGEST_MESSAGE) {
            bytes = ByteBuffer.allocateDirect(2 * bytes.capacity()).put(bytes.flip());
        }
        int start = bytes.position();
        body.accept(bytes.put(OPENFLOW_13).put((byte) type).putShort((short) 0).putInt(xid));
        bytes.putShort(start + 2, (short) (bytes.position() - start));
    }

    /** Filled up to its position. */
    ByteBuffer bytes() {
        return bytes;
    }
}

package org.bulkhead.isolation.onos;

import java.util.List;
import org.bulkhead.isolation.engine.IsolationEngine;
import org.bulkhead.net.api.Frame;
import org.onosproject.net.ConnectPoint;

/** Why a frame has come to the controller. */
enum PacketOrigin {
    /** No flow forwards it. */
    MISS,
    /** It has been forwarded, as the first packet of a tracked connection. */
    COPY,
    /** Another app asks for it. */
    INTERCEPT,
    /** It has been forwarded, and a helper is to read it. */
    TAP;

    /** Copies and taps have queues of their own, so that they never crowd out a packet that waits for its flows. */
    Object queueOf(ConnectPoint port) {
        return this == COPY || this == TAP ? List.of(port, this) : port;
    }

    void hand(IsolationEngine engine, ConnectPoint port, Frame frame, long now) {
        switch (this) {
            case INTERCEPT:
                engine.onIntercepted(port, frame, now);
                break;
            case COPY:
                engine.onCopy(port, frame, now);
                break;
            case TAP:
                engine.onTap(frame, now);
                break;
            default:
                engine.onFrame(port, frame, now);
        }
    }
}

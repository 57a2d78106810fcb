package org.bulkhead.isolation.multicast;

import java.util.List;
import lombok.Getter;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.pipeline.Receiver;
import org.bulkhead.net.api.Frame;

/** Sends copies of a frame from the controller. One frame can cause thousands, so there is a limit on them all. */
@RequiredArgsConstructor
public final class FrameRelay {
    private static final int COPIES_PER_SECOND = 20_000;

    private final EngineContext context;
    private long second;
    private int copies;

    /** How many frames were dropped at that limit. */
    @Getter
    private long shed;

    void send(Frame frame, List<Receiver> receivers, long now) {
        copies = now / 1000 == second ? copies : 0;
        second = now / 1000;
        if (copies >= COPIES_PER_SECOND && receivers.size() > 1) {
            shed++;
            return;
        }
        copies += receivers.size();
        receivers.forEach(receiver -> context.deliver(frame, receiver.station));
    }

    void send(Frame frame, Binding receiver, long now) {
        send(frame, List.of(new Receiver(receiver.station, Decision.FOREVER)), now);
    }
}

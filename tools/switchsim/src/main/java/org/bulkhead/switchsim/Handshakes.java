package org.bulkhead.switchsim;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import lombok.RequiredArgsConstructor;

/**
 * Plays both ends of TCP's handshake, and sends nothing twice. A connection is set up when its client has the SYN-ACK
 * and every switch on the way has its rules for both directions, whichever comes last.
 */
@RequiredArgsConstructor
final class Handshakes {
    private final Map<Long, ConnectionAttempt> pending = new HashMap<>();
    private final LongSupplier clock;

    void open(ConnectionAttempt attempt) {
        pending.put(key(attempt.client.address, attempt.port), attempt);
        attempt.client.send(attempt.there(HostFrames.SYN));
    }

    boolean areDone() {
        return pending.isEmpty();
    }

    void abandon() {
        pending.clear();
    }

    /** A segment has reached the host that it is for. */
    void onSegment(byte[] segment) {
        ConnectionAttempt attempt = pendingFor(PackedHeaders.of(0, segment));
        if (attempt != null && HostFrames.flags(segment) == HostFrames.SYN) {
            attempt.client.server.send(attempt.back());
        } else if (attempt != null && HostFrames.flags(segment) == (HostFrames.SYN | HostFrames.ACK)) {
            attempt.answered = true;
            attempt.client.send(attempt.there(HostFrames.ACK));
            check(attempt);
        }
    }

    void onRule(OxmMatch match) {
        if (match.mask.get(OxmField.TCP_SRC) == 0 || match.mask.get(OxmField.TCP_DST) == 0) {
            List.copyOf(pending.values()).forEach(this::check);
        } else {
            check(pendingFor(match.values));
        }
    }

    private void check(ConnectionAttempt attempt) {
        if (attempt != null && attempt.answered && attempt.hasItsWholePath()) {
            attempt.took = clock.getAsLong() - attempt.due;
            pending.remove(key(attempt.client.address, attempt.port));
        }
    }

    private ConnectionAttempt pendingFor(PackedHeaders fields) {
        return pending.get(
                fields.get(OxmField.TCP_DST) == ConnectionAttempt.SERVER_PORT
                        ? key(fields.get(OxmField.IP_SRC), fields.get(OxmField.TCP_SRC))
                        : key(fields.get(OxmField.IP_DST), fields.get(OxmField.TCP_DST)));
    }

    private static long key(int address, int port) {
        return (long) address << 16 | port;
    }
}

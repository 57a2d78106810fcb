package org.bulkhead.fwoffload.live;

import java.util.Optional;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.model.Bypass;

/** What the tracker needs of isolation. Answers come later, on the tracker's thread. */
public interface Paths {
    /** Gets a bypass or else the reason for its refusal, and the time. */
    interface Answer {
        void accept(Bypass bypass, String refusal, long now);
    }

    /** The name of the service that the connection is to. */
    Optional<String> serviceOf(Connection connection);

    /** Whether a firewall must see all of its packets. */
    boolean needsEveryPacket(Connection connection);

    void plan(Connection connection, Answer answer);

    void install(Connection connection, Answer answer);

    void remove(Connection connection);
}

package org.bulkhead.fwoffload.tracking;

import java.util.Optional;
import org.bulkhead.isolation.api.Bypass;
import org.bulkhead.net.api.FiveTuple;

/** What the tracker needs of isolation. Answers come later, on the tracker's thread. */
public interface BypassPaths {
    /** Gets a bypass or else the reason for its refusal, and the time. */
    interface Answer {
        void accept(Bypass bypass, String refusal, long now);
    }

    /** The name of the service that the connection is to. */
    Optional<String> serviceOf(FiveTuple connection);

    /** Whether a firewall must see all of its packets. */
    boolean needsEveryPacket(FiveTuple connection);

    void plan(FiveTuple connection, Answer answer);

    void install(FiveTuple connection, Answer answer);

    void remove(FiveTuple connection);
}

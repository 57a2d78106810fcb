package org.bulkhead.isolation.dot1x.radius;

import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.dot1x.api.Dot1xSettings.RadiusServer;
import org.onosproject.net.ConnectPoint;

/** One question to a server, from when it is queued until it is answered, given up or cancelled. */
@RequiredArgsConstructor
public final class AccessQuery {
    /** Exactly one of these is called, unless the query is cancelled. */
    public interface Outcome {
        void onReply(RadiusPacket reply, RadiusServer server, long now);

        void onSilence(long now);
    }

    /** The queries of one port wait for each other, and not for those of other ports. */
    final ConnectPoint port;
    /** The only server that knows the conversation, once it has begun. */
    final Optional<RadiusServer> pinned;

    final Consumer<RadiusPacket> attributes;
    final Optional<String> password;
    final Outcome outcome;
    boolean cancelled;
    Deque<RadiusServer> untried;
    RadiusServer server;
    byte[] authenticator;
    byte[] bytes;
    long firstSent;
    int timesSent;

    public void cancel() {
        cancelled = true;
    }
}

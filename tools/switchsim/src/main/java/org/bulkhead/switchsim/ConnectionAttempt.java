package org.bulkhead.switchsim;

/** One TCP connection from a client to its server. Times are in nanoseconds. */
final class ConnectionAttempt {
    static final int SERVER_PORT = 443;
    static final long NEVER = Long.MAX_VALUE;

    final EmulatedHost client;
    final int port;
    /** When its SYN should leave. Its time counts from then, even if the simulator is late. */
    final long due;

    boolean answered;
    long took = NEVER;

    ConnectionAttempt(EmulatedHost client, long due) {
        this.client = client;
        this.port = client.unusedPort();
        this.due = due;
    }

    byte[] there(int flags) {
        return HostFrames.segment(client, port, client.server, SERVER_PORT, flags);
    }

    byte[] back() {
        return HostFrames.segment(client.server, SERVER_PORT, client, port, HostFrames.SYN | HostFrames.ACK);
    }

    boolean hasItsWholePath() {
        return client.cable.leadsTo(client.server, there(HostFrames.ACK), 0)
                && client.server.cable.leadsTo(client, back(), 0);
    }
}

package org.bulkhead.switchsim;

/** One TCP connection from a client to its server. Times are in nanoseconds. */
final class Attempt {
    static final int SERVER_PORT = 443;
    static final long NEVER = Long.MAX_VALUE;

    final Host client;
    final int port;
    /** When its SYN should leave. Its time counts from then, even if the simulator is late. */
    final long due;

    boolean answered;
    long took = NEVER;

    Attempt(Host client, long due) {
        this.client = client;
        this.port = client.unusedPort();
        this.due = due;
    }

    byte[] there(int flags) {
        return Frames.segment(client, port, client.server, SERVER_PORT, flags);
    }

    byte[] back() {
        return Frames.segment(client.server, SERVER_PORT, client, port, Frames.SYN | Frames.ACK);
    }

    boolean hasItsWholePath() {
        return client.cable.leadsTo(client.server, there(Frames.ACK), 0)
                && client.server.cable.leadsTo(client, back(), 0);
    }
}

package org.bulkhead.fwoffload.table;

/** Says which connections deserve a bypass. The {@link Offloader} decides whether there is space for them. */
public interface OffloadPolicy {
    /** What has just been reported about a connection. */
    enum Signal {
        ACCEPTED,
        COUNTED,
        SAMPLED
    }

    /** Asked of a connection that goes through its firewall. A yes holds until the connection's bypass falls idle. */
    boolean shouldOffload(ConnectionRecord record, Signal signal, TableSpace space, long now);

    /** A bypass is being installed, whoever asked for it. */
    default void placed() {}
}

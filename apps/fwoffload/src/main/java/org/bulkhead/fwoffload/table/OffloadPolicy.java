package org.bulkhead.fwoffload.table;

/** Says which connections deserve a bypass. Whether there is room for them is the {@link Offloader}'s business. */
public interface OffloadPolicy {
    /** What has just been heard of a connection. */
    enum Signal {
        ACCEPTED,
        COUNTED,
        SAMPLED
    }

    /** Asked of a connection that goes through its firewall. A yes holds until the connection's bypass falls idle. */
    boolean wants(ConnectionRecord record, Signal signal, Room room, long now);

    /** A bypass is being installed, whoever asked for it. */
    default void placed() {}
}

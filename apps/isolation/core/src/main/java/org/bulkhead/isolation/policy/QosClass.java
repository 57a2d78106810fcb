package org.bulkhead.isolation.policy;

/** How the switches are to treat the packets of some services. The queues themselves are set up on the switches. */
public final class QosClass {
    public final String name;
    public final int queue;
    /** The mark that its packets carry, by which some switches choose the queue. */
    public final int dscp;
    /** What the queue is meant to guarantee on each link, or 0. */
    public final int guaranteedKbps;
    /** The most that may enter the network at one switch, or 0 for no limit. */
    public final int limitKbps;

    QosClass(String name, int queue, int dscp, int guaranteedKbps, int limitKbps) {
        this.name = name;
        this.queue = queue;
        this.dscp = dscp;
        this.guaranteedKbps = guaranteedKbps;
        this.limitKbps = limitKbps;
    }
}

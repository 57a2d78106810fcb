package org.bulkhead.common.flow;

/** The priorities of table 0, highest first. No app picks a number of its own. */
public enum Band {
    /** Limits on floods of ARP, neighbour discovery, LLDP or BDDP. Each names its input port and EtherType. */
    NEIGHBOUR_LIMIT(41000),
    /** Known devices, past the limit below. */
    NEIGHBOUR_KNOWN(40900),
    /** Such a limit that names no source MAC. */
    NEIGHBOUR_PORT_LIMIT(40800),
    /** ONOS's own intercepts of ARP, LLDP and BDDP. */
    INTERCEPT(40000),
    /** An experiment's own flows. */
    PROBE(35000),
    /** Drops an experiment's datagrams until their own rule is there, so that none reaches the controller. */
    PROBE_GUARD(34900),
    /** An exact 5-tuple on the direct path, past a firewall. */
    BYPASS(30000),
    /** An exact 5-tuple with its input port and source MAC. */
    CONNECTION(20000),
    /** One device to one service, from any client port, through a firewall. */
    STEERING(10000),
    /** The same on the direct path. */
    PROACTIVE(9000),
    /** Drops segments with both SYN and FIN, which keeps a cached punt from catching a whole connection. */
    SYN_FIN(100),
    /** Allow-listed sources, past the mitigations. */
    MITIGATION_ALLOWED(9),
    /** Stops a device's new flows while established ones go on, so it is also below stock fwd's rules at 10. */
    MITIGATION(8),
    /** Known devices, past the mitigation below. */
    MITIGATION_KNOWN(7),
    /** A mitigation that names no source MAC. */
    MITIGATION_PORT(6),
    /** To the controller. Whatever matches nothing at all is dropped. */
    PUNT(5);

    private final int priority;

    Band(int priority) {
        this.priority = priority;
    }

    public int priority() {
        return priority;
    }
}

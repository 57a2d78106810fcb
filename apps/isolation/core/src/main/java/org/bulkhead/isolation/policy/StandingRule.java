package org.bulkhead.isolation.policy;

import java.util.List;
import org.onlab.packet.IpPrefix;

/** Lets addresses use a service with no grant and no end: for printers, servers, and what is open to all. */
public final class StandingRule {
    public final String name;
    public final String description;
    public final List<IpPrefix> from;
    public final String service;

    StandingRule(String name, String description, List<IpPrefix> from, String service) {
        this.name = name;
        this.description = description;
        this.from = from;
        this.service = service;
    }
}

package org.bulkhead.isolation.policy;

import java.util.List;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** A gateway on the campus, and the prefixes that lie behind it. */
public final class Router {
    public final String name;
    public final List<IpAddress> addresses;
    public final Attachment attachment;
    public final List<IpPrefix> prefixes;

    Router(String name, List<IpAddress> addresses, Attachment attachment, List<IpPrefix> prefixes) {
        this.name = name;
        this.addresses = addresses;
        this.attachment = attachment;
        this.prefixes = prefixes;
    }

    /** Its own address in the family of the given one, or any if it has none in that family. */
    IpAddress gatewayFor(IpAddress destination) {
        return addresses.stream()
                .filter(own -> own.version() == destination.version())
                .findFirst()
                .orElse(addresses.get(0));
    }
}

package org.bulkhead.isolation.api.policy;

import java.util.List;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** A gateway on the campus, and the prefixes that lie behind it. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class Router {
    public final String name;
    public final List<IpAddress> addresses;
    public final Attachment attachment;
    public final List<IpPrefix> prefixes;

    /** Its own address in the family of the given one, or any if it has none in that family. */
    IpAddress gatewayFor(IpAddress destination) {
        return addresses.stream()
                .filter(own -> own.version() == destination.version())
                .findFirst()
                .orElse(addresses.get(0));
    }
}

package org.bulkhead.isolation.api.policy;

import java.util.List;
import java.util.Set;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpPrefix;

/** Lets devices use a service with no grant and no end. A rule of the policy with several services is one for each. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class StandingRule {
    public final String name;
    public final List<IpPrefix> from;
    /** The confirmed devices of these types have it at any address. */
    public final Set<String> deviceTypes;

    public final String service;
}

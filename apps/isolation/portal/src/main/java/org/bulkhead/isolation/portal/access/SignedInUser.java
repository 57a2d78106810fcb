package org.bulkhead.isolation.portal.access;

import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.northbound.api.Actor;
import org.onlab.packet.IpAddress;

/** A signed-in user on the device that a request came from. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class SignedInUser {
    public final PortalUser user;
    public final PortalSession session;
    /** The socket's peer, which isolation lets no other device use. */
    public final IpAddress address;

    public final boolean mustChangePassword;

    public Actor actor() {
        return new Actor(user.name, address.toString());
    }
}

package org.bulkhead.isolation.portal.access;

import org.bulkhead.common.audit.Actor;
import org.bulkhead.isolation.portal.user.User;
import org.onlab.packet.IpAddress;

/** A signed-in user on the device that a request came from. */
public final class Visitor {
    public final User user;
    public final Session session;
    /** The socket's peer, which isolation lets no other device use. */
    public final IpAddress address;

    Visitor(User user, Session session, IpAddress address) {
        this.user = user;
        this.session = session;
        this.address = address;
    }

    public Actor actor() {
        return new Actor(user.name, address.toString());
    }
}

package org.bulkhead.isolation.model;

import java.util.Optional;
import org.onlab.packet.IpAddress;

/** Lets one device use one service until it expires. */
public final class Grant {
    public final String id;
    /** The id of the device's binding. */
    public final String binding;
    /** The address by which the device was named. The grant covers all of the device's addresses. */
    public final IpAddress address;

    public final String service;
    /** The portal's user on whose rights it rests. An operator's grant has none. */
    public final Optional<String> user;

    public final String grantedBy;
    public final long created;
    public final long expires;

    public Grant(
            String id,
            String binding,
            IpAddress address,
            String service,
            Optional<String> user,
            String grantedBy,
            long created,
            long expires) {
        this.id = id;
        this.binding = binding;
        this.address = address;
        this.service = service;
        this.user = user;
        this.grantedBy = grantedBy;
        this.created = created;
        this.expires = expires;
    }

    public Grant until(long newExpiry) {
        return new Grant(id, binding, address, service, user, grantedBy, created, newExpiry);
    }
}

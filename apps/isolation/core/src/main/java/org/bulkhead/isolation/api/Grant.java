package org.bulkhead.isolation.api;

import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;
import org.onlab.packet.IpAddress;

/** Lets one device use one service until it expires. */
@RequiredArgsConstructor
public final class Grant {
    /** The longest that one can last: a year and a day. */
    public static final int MAX_SECONDS = 366 * 86_400;

    public final String id;
    /** The id of the device's binding. */
    public final String binding;
    /** The address by which the device was named. The grant covers all of the device's addresses. */
    public final IpAddress address;

    public final String service;
    /** The portal's user on whose rights it depends. An operator's grant has none. */
    public final Optional<String> user;

    public final String grantedBy;

    @Timestamp
    public final long created;

    @Timestamp
    public final long expires;

    public Grant until(long newExpiry) {
        return new Grant(id, binding, address, service, user, grantedBy, created, newExpiry);
    }
}

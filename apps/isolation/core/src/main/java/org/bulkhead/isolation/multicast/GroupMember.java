package org.bulkhead.isolation.multicast;

import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;

/** A device that has joined a multicast group. Whether it gets the group's streams is the policy's decision. */
@RequiredArgsConstructor
public final class GroupMember {
    public final String binding;
    public final IpAddress group;

    public String key() {
        return binding + " " + group;
    }
}

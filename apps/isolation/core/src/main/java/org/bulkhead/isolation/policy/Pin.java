package org.bulkhead.isolation.policy;

import java.util.List;
import org.onlab.packet.IpPrefix;

/** Reserves addresses, and a MAC address if it names one, for one port. */
public final class Pin {
    public final List<IpPrefix> addresses;
    public final Attachment attachment;

    Pin(List<IpPrefix> addresses, Attachment attachment) {
        this.addresses = addresses;
        this.attachment = attachment;
    }
}

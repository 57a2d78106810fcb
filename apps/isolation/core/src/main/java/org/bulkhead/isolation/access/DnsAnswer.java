package org.bulkhead.isolation.access;

import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;

/** A trusted resolver told a device that a name has this address. */
@RequiredArgsConstructor
public final class DnsAnswer {
    public final String binding;
    public final IpAddress address;
    public final String hostname;
    public final long expires;

    public String key() {
        return binding + " " + address + " " + hostname;
    }
}

package org.bulkhead.net.api;

import java.util.Locale;

/** What a connection speaks. {@code ICMP} is echo, in ICMP or ICMPv6 as the addresses require. */
public enum Protocol {
    TCP,
    UDP,
    ICMP;

    public boolean hasPorts() {
        return this != ICMP;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

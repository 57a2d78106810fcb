package org.bulkhead.isolation.verify;

import com.google.common.base.CaseFormat;

/** The header fields that a verdict rests on. */
public enum Header {
    IN_PORT,
    VLAN,
    SOURCE_MAC,
    ETHER_TYPE,
    PROTOCOL,
    SOURCE,
    DESTINATION,
    SOURCE_PORT,
    DESTINATION_PORT,
    ICMP_TYPE;

    @Override
    public String toString() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
    }
}

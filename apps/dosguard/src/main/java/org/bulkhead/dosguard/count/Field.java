package org.bulkhead.dosguard.count;

import java.util.List;
import java.util.Optional;

/** A header field, and so a column of the counter table. Each comes after those that a switch needs to match it. */
public enum Field {
    PORT("port", 4),
    SOURCE_MAC("sourceMac", 6),
    DESTINATION_MAC("destinationMac", 6),
    VLAN("vlan", 2),
    ETHER_TYPE("etherType", 2),
    SOURCE("source", 4),
    DESTINATION("destination", 4),
    PROTOCOL("protocol", 1),
    ICMP_TYPE("icmpType", 1),
    SOURCE_PORT("sourcePort", 2),
    DESTINATION_PORT("destinationPort", 2);

    public static final List<Field> ALL = List.of(values());

    /** On the wire; for an address, in IPv4. */
    final int bytes;

    private final String label;

    Field(String label, int bytes) {
        this.label = label;
        this.bytes = bytes;
    }

    public boolean isAddress() {
        return this == SOURCE || this == DESTINATION;
    }

    /** The field without which a rule cannot match this one. */
    public Optional<Field> prerequisite() {
        if (compareTo(PROTOCOL) > 0) {
            return Optional.of(PROTOCOL);
        }
        return compareTo(ETHER_TYPE) > 0 ? Optional.of(ETHER_TYPE) : Optional.empty();
    }

    @Override
    public String toString() {
        return label;
    }
}

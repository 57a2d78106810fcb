package org.bulkhead.net.api;

import java.util.List;
import java.util.Optional;
import lombok.RequiredArgsConstructor;

/** A field of {@link FrameHeaders}. Each comes after those that a switch needs in order to match it. */
@RequiredArgsConstructor
public enum FrameField {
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

    public static final List<FrameField> ALL = List.of(values());

    private final String label;
    /** Its length on the wire; for an address, in IPv4. */
    public final int bytes;

    public boolean isAddress() {
        return this == SOURCE || this == DESTINATION;
    }

    /** The field without which a rule cannot match this one. */
    public Optional<FrameField> prerequisite() {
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

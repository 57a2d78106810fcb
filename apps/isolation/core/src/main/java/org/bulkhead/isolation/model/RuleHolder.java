package org.bulkhead.isolation.model;

import org.onlab.packet.IpAddress;

/** The device that had an address when a standing rule came to name it. */
public final class RuleHolder {
    public final IpAddress address;
    public final String binding;
    public final Station station;

    public RuleHolder(IpAddress address, String binding, Station station) {
        this.address = address;
        this.binding = binding;
        this.station = station;
    }

    /** A binding keeps its id when it moves, and a device that was forgotten comes back at its station. */
    public boolean is(Binding device) {
        return device.id.equals(binding) || device.station.equals(station);
    }
}

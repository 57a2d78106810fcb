package org.bulkhead.isolation.access;

import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Station;
import org.onlab.packet.IpAddress;

/** The device that had an address when a standing rule came to name it. */
@RequiredArgsConstructor
public final class StandingRuleDevice {
    public final IpAddress address;
    public final String binding;
    public final Station station;

    /** A binding keeps its id when it moves, and a device that was forgotten comes back at its station. */
    public boolean is(Binding device) {
        return device.id.equals(binding) || device.station.equals(station);
    }
}

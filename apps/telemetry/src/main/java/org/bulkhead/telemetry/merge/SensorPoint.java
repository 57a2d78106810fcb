package org.bulkhead.telemetry.merge;

import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** One direction of one interface, as one task of a sensor sees it. */
@RequiredArgsConstructor
@EqualsAndHashCode(cacheStrategy = EqualsAndHashCode.CacheStrategy.LAZY)
public final class SensorPoint {
    private final String sensor;
    private final String task;
    public final String interfaceName;
    public final boolean egress;
    /** Null unless the interface is a switch's port. */
    @EqualsAndHashCode.Exclude
    public final ConnectPoint port;

    /** Of the packets in one record. */
    @EqualsAndHashCode.Exclude
    final MacAddress sourceMac;

    /** Whether a switch has let the packets here pass, which it does not if their source address is another's. */
    public boolean isPastASwitch() {
        return egress == (port != null);
    }
}

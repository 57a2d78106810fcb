package org.bulkhead.isolation.api;

import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** A path's way through one switch. */
@RequiredArgsConstructor
@EqualsAndHashCode
public final class Hop {
    public final ConnectPoint in;
    public final ConnectPoint out;

    public DeviceId device() {
        return in.deviceId();
    }

    public Hop reverse() {
        return new Hop(out, in);
    }
}

package org.bulkhead.isolation.model;

import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** A path's way through one switch. */
public final class Hop {
    public final ConnectPoint in;
    public final ConnectPoint out;

    public Hop(ConnectPoint in, ConnectPoint out) {
        this.in = in;
        this.out = out;
    }

    public DeviceId device() {
        return in.deviceId();
    }

    public Hop reverse() {
        return new Hop(out, in);
    }
}

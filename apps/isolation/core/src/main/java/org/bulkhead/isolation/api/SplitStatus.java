package org.bulkhead.isolation.api;

import java.util.List;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** Traffic between two switches that is spread over several paths. */
@RequiredArgsConstructor
public final class SplitStatus {
    @RequiredArgsConstructor
    public static final class Share {
        /** By which the path leaves each switch. */
        public final List<ConnectPoint> trunks;

        public final int buckets;
    }

    public final String traffic;
    public final DeviceId from;
    public final DeviceId to;
    public final List<Share> paths;
    /** Why the buckets last changed. */
    public final String reason;
}

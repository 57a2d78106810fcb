package org.bulkhead.net.api;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** What an sFlow datagram says of frames and ports. Unlike flow records, that tells apart tenants with the same addresses. */
public final class SampledFrames {
    /** One sample. */
    @RequiredArgsConstructor
    public static final class SampledFrame {
        public final int inputIndex;
        public final MacAddress destination;
        /** That it stands for. */
        public final long bytes;
    }

    public final List<SampledFrame> frames = new ArrayList<>();
    /** The OpenFlow port of each interface index, from counter samples. */
    public final Map<Integer, ConnectPoint> ports = new HashMap<>();
}

package org.bulkhead.isolation.routing;

import com.google.common.hash.Hashing;
import java.util.List;
import org.bulkhead.southbound.api.FlowTable;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** The destination MAC addresses by which switches forward between a path's first and last switch. */
public final class Labels {
    /** A locally administered prefix, followed by a hash. */
    private static final long PREFIX = 0x0a48L << Integer.SIZE;

    private Labels() {}

    public static boolean isLabel(MacAddress destination) {
        return destination.toLong() >>> Integer.SIZE == PREFIX >>> Integer.SIZE;
    }

    /**
     * For the shortest paths to a switch. It stands for all that the switches must know without reading the packet. Each set of drained links has its own, so the flows from before and after a drain never mix.
     */
    public static MacAddress towards(DeviceId last, FlowTable table, int queue, List<ConnectPoint> drained) {
        return of(queue << Byte.SIZE | table.id, last + (drained.isEmpty() ? "" : drained.toString()));
    }

    /** For one path of a split. Its flows never change, so no frame can loop. */
    public static MacAddress along(Split split, int path) {
        return of(0, split.demand.kind + " " + split.paths.get(path));
    }

    private static MacAddress of(int seed, String name) {
        return MacAddress.valueOf(
                PREFIX | Hashing.murmur3_32(seed).hashUnencodedChars(name).padToLong());
    }
}

package org.bulkhead.isolation.routing;

import java.util.Collections;
import java.util.List;
import lombok.RequiredArgsConstructor;
import lombok.With;
import org.onosproject.net.ConnectPoint;

/**
 * How a demand is spread. A hash puts each connection into a bucket, and each bucket has a path. So a path's weight is its number of buckets, and a change moves only the connections of the buckets that it names.
 */
@RequiredArgsConstructor
@With
public final class Split {
    public static final int BUCKETS = 32;

    public final Demand demand;
    /** Each is the trunks by which it leaves its switches. The first is a shortest one. */
    public final List<List<ConnectPoint>> paths;
    /** The index of each bucket's path. */
    public final List<Integer> buckets;
    /** Why the buckets last changed. */
    public final String reason;

    /** Leaves every connection where it is. */
    public static Split onFirstPath(Demand demand, List<List<ConnectPoint>> paths) {
        return new Split(demand, paths, Collections.nCopies(BUCKETS, 0), "a shortest path; others are ready");
    }

    public int weightOf(int path) {
        return Collections.frequency(buckets, path);
    }

    /** Whether they need the same flows. */
    public boolean hasPathsOf(Split other) {
        return other != null && demand.equals(other.demand) && paths.equals(other.paths);
    }
}

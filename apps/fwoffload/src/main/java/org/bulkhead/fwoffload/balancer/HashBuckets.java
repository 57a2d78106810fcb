package org.bulkhead.fwoffload.balancer;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Divides new connections by bits of the client's port and MAC address, which any rule can match. Linux's ports are all even, so
 * the lowest bit is left out.
 */
final class HashBuckets {
    static final int PORT_MASK = 0b11110;
    static final int MAC_MASK = 0b111;
    static final int COUNT = 128;
    private static final int PORTS = 16;
    /** The buckets by their place in a sequence of low discrepancy, so that one client, or one port, also meets all backends. */
    private static final int[] ORDER = IntStream.range(0, COUNT)
            .boxed()
            .sorted(Comparator.comparingDouble(
                    bucket -> (0.7548776662 * (bucket % PORTS) + 0.5698402910 * macBits(bucket)) % 1))
            .mapToInt(Integer::intValue)
            .toArray();

    private HashBuckets() {}

    static int portBits(int bucket) {
        return bucket % PORTS << 1;
    }

    static int macBits(int bucket) {
        return bucket / PORTS;
    }

    /** The owner of each bucket, by weight. Each owner gets at least one. */
    static <T> List<T> share(List<T> owners, ToIntFunction<T> weight) {
        List<T> buckets = new ArrayList<>(Collections.nCopies(COUNT, null));
        int total = owners.stream().mapToInt(weight).sum();
        int passed = 0;
        int next = 0;
        for (int rank = 0; rank < owners.size(); rank++) {
            passed += weight.applyAsInt(owners.get(rank));
            int fair = Math.round((float) COUNT * passed / total);
            int end = Math.min(Math.max(fair, next + 1), COUNT - (owners.size() - 1 - rank));
            while (next < end) {
                buckets.set(ORDER[next++], owners.get(rank));
            }
        }
        return buckets;
    }
}

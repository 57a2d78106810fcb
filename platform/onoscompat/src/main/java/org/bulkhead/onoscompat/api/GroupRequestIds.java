package org.bulkhead.onoscompat.api;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Transaction ids for reading a switch's groups. ONOS's group provider keeps every such reply, and pairs it with the one
 * whose id is next to it. Given two of an app's, it throws, and the app's listener can then miss the reply.
 */
@Workaround(versions = "2.5.0 to 2.7.0", test = "GroupRequestIdsTest")
public final class GroupRequestIds {
    /** Far above the provider's own, which count up from 1. */
    private static final long FIRST = 0x7fff_0000L;
    /** The most replies that the provider is left holding. */
    private static final int COUNT = 256;

    private static final AtomicInteger ISSUED = new AtomicInteger();

    private GroupRequestIds() {}

    public static long next() {
        return FIRST + 2L * Math.floorMod(ISSUED.getAndIncrement(), COUNT);
    }
}

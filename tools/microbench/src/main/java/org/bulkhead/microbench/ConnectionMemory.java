package org.bulkhead.microbench;

import java.lang.management.ManagementFactory;
import java.util.List;

/** Prints the bytes of heap that each of a given number of live connections takes, among 1,000 devices. */
public final class ConnectionMemory {
    private static final int GRANTS = 10_000;

    private ConnectionMemory() {}

    public static void main(String[] arguments) {
        int connections = Integer.parseInt(arguments[0]);
        Estate estate = new Estate(GRANTS);
        long before = liveBytes();
        for (int i = 0; i < connections; i++) {
            int device = i % estate.devices;
            int nth = i / estate.devices;
            estate.open(device, 10_000 + nth, estate.grantedService(device, nth % Estate.GRANTS_OF_A_DEVICE));
        }
        long after = liveBytes();
        long live = estate.engine.queries.status(0, List.of(), Estate.NOW).connections;
        if (live != connections) {
            throw new IllegalStateException("only " + live + " of " + connections + " connections are live");
        }
        System.out.println((after - before) / (double) connections);
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}

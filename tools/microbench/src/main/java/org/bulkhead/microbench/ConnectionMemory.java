package org.bulkhead.microbench;

import java.lang.management.ManagementFactory;
import java.util.List;

/** Prints the bytes of heap that each of a given number of live connections takes, among 1,000 devices. */
public final class ConnectionMemory {
    private static final int GRANTS = 10_000;

    private ConnectionMemory() {}

    public static void main(String[] arguments) {
        int connections = Integer.parseInt(arguments[0]);
        EngineFixture fixture = new EngineFixture(GRANTS);
        long before = liveBytes();
        for (int i = 0; i < connections; i++) {
            int device = i % fixture.devices;
            int nth = i / fixture.devices;
            fixture.open(device, 10_000 + nth, fixture.grantedService(device, nth % EngineFixture.GRANTS_OF_A_DEVICE));
        }
        long after = liveBytes();
        long live = fixture.engine.queries.status(0, List.of(), EngineFixture.NOW).connections;
        if (live != connections) {
            throw new IllegalStateException("only " + live + " of " + connections + " connections are live");
        }
        System.out.println((after - before) / (double) connections);
    }

    static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}

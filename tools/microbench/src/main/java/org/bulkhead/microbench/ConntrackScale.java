package org.bulkhead.microbench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.runtime.api.Json;

/** Prints what a given number of grants costs on the conntrack pipeline, as JSON. */
public final class ConntrackScale {
    private static final int WARM_UP_GRANTS = 1_000;
    private static final int CHANGES = 20_000;
    private static final int RECONCILIATIONS = 3;

    private ConntrackScale() {}

    public static void main(String[] arguments) {
        EngineFixture warmUp = new EngineFixture(WARM_UP_GRANTS);
        measure(warmUp);
        System.out.println(measure(new EngineFixture(Integer.parseInt(arguments[0]))));
        Reference.reachabilityFence(warmUp); // Or it could be freed between two readings of the heap.
    }

    private static ObjectNode measure(EngineFixture fixture) {
        long before = ConnectionMemory.liveBytes();
        fixture.track();
        ObjectNode figures = Json.object()
                .put("heapBytes", ConnectionMemory.liveBytes() - before)
                .put("clientLeafRules", fixture.rulesOnClientLeaf())
                .put("serverLeafRules", fixture.rulesOnServerLeaf())
                .put("spineRules", fixture.rulesOnSpine());
        figures.put("grantNanos", medianNanos(CHANGES, number -> {
            int device = number % fixture.devices;
            Grant grant = fixture.grant(device, fixture.grantedService(device, EngineFixture.GRANTS_OF_A_DEVICE));
            fixture.tick();
            fixture.revoke(grant);
            fixture.tick();
        }));
        return figures.put("reconcileNanos", medianNanos(RECONCILIATIONS, any -> fixture.reconcile()));
    }

    private static long medianNanos(int times, IntConsumer task) {
        long[] nanos = new long[times];
        for (int i = 0; i < times; i++) {
            long began = System.nanoTime();
            task.accept(i);
            nanos[i] = System.nanoTime() - began;
        }
        Arrays.sort(nanos);
        return nanos[times / 2];
    }
}

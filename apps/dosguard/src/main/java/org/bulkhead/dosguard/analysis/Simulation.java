package org.bulkhead.dosguard.analysis;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.bulkhead.dosguard.count.CounterTable;
import org.bulkhead.dosguard.count.Headers;
import org.bulkhead.dosguard.guard.EdgePort;
import org.bulkhead.dosguard.guard.Guard;
import org.bulkhead.dosguard.guard.Settings;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Problem;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;

/** Sends the traffic that a {@link Plan} assumes through a real guard, and reads its counter table's maxima. */
public final class Simulation {
    private static final double MAX_FLOWS = 2e8;
    private static final int MAX_HOSTS = 10_000;
    private static final IpAddress SERVER = IpAddress.valueOf("192.0.2.1");

    private Simulation() {}

    /** The plan's three figures as measured, each over this many windows. */
    public static ObjectNode run(Plan plan, int threshold, int windows, long seed) {
        if (plan.hosts > MAX_HOSTS || (plan.hosts * plan.rate + plan.attackRate) * plan.window * windows > MAX_FLOWS) {
            throw Problem.invalid("simulate", "more than the limit of 10,000 hosts or 200 million flows");
        }
        if (Math.max(plan.rate, plan.attackRate) * plan.window > CounterTable.MAX_COUNT / 2) {
            throw Problem.invalid("simulate", "a host's flows in a window would overflow a cell");
        }
        SplittableRandom random = new SplittableRandom(seed);
        int[] honest = maxima(plan.hosts, plan.rate * plan.window, windows, random);
        int[] attacked = maxima(1, plan.attackRate * plan.window, windows, random);
        return Json.object()
                .put("windows", windows)
                .put("seed", seed)
                .put("expectedMax", Arrays.stream(honest).average().orElseThrow())
                .put("falsePositive", share(honest, maximum -> maximum >= threshold))
                .put("falseNegative", share(attacked, maximum -> maximum < threshold));
    }

    /** Time is scaled so that the plan's window is the guard's. Nothing is mitigated, which would cut the counts. */
    private static int[] maxima(int hosts, double flowsPerWindow, int windows, SplittableRandom random) {
        IntStream.Builder maxima = IntStream.builder();
        Settings settings = Settings.unreachable(Map.of());
        Guard guard = new Guard(settings, random.nextLong(), 0, change -> {}, window -> maxima.add(window.maximum));
        EdgePort[] ports = IntStream.rangeClosed(1, hosts)
                .mapToObj(host -> guard.port(ConnectPoint.deviceConnectPoint("of:0000000000000001/" + host)))
                .toArray(EdgePort[]::new);
        for (long window = 1; window <= windows; window++) {
            long now = window * settings.windowMillis;
            guard.tick(now);
            for (double time = gap(random); time < hosts * flowsPerWindow; time += gap(random)) {
                int host = random.nextInt(hosts);
                int ends = random.nextInt();
                IpAddress source = IpAddress.valueOf(10 << 24 | host);
                byte[] frame = FlowFrame.of(host + 1, Headers.TCP, source, ends >>> 16, SERVER, ends & 0xffff);
                guard.admit(ports[host], frame, false, now);
            }
        }
        guard.tick((windows + 1L) * settings.windowMillis);
        return maxima.build().toArray();
    }

    private static double gap(SplittableRandom random) {
        return -Math.log(1 - random.nextDouble());
    }

    private static double share(int[] maxima, IntPredicate which) {
        return (double) Arrays.stream(maxima).filter(which).count() / maxima.length;
    }
}

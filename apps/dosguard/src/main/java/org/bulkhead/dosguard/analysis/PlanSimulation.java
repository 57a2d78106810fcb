package org.bulkhead.dosguard.analysis;

import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.count.CounterTable;
import org.bulkhead.dosguard.mitigation.DosguardEngine;
import org.bulkhead.dosguard.mitigation.EdgePort;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.runtime.api.ApiException;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;

/**
 * Sends the traffic that a {@link ThresholdPlan} assumes through the real engine, and reads its counter table's maxima.
 */
public final class PlanSimulation {
    private static final double MAX_FLOWS = 2e8;
    private static final int MAX_HOSTS = 10_000;
    private static final IpAddress SERVER = IpAddress.valueOf("192.0.2.1");

    private PlanSimulation() {}

    /** The plan's three figures as measured, each over this many windows. The plan must have a threshold. */
    public static PlanResult run(ThresholdPlan plan, int windows, long seed) {
        if (plan.hosts > MAX_HOSTS || (plan.hosts * plan.rate + plan.attackRate) * plan.window * windows > MAX_FLOWS) {
            throw ApiException.invalid("simulate", "more than the limit of 10,000 hosts or 200 million flows");
        }
        if (Math.max(plan.rate, plan.attackRate) * plan.window > CounterTable.MAX_COUNT / 2) {
            throw ApiException.invalid("simulate", "a host's flows in a window would overflow a cell");
        }
        SplittableRandom random = new SplittableRandom(seed);
        int[] honest = maxima(plan.hosts, plan.rate * plan.window, windows, random);
        int[] attacked = maxima(1, plan.attackRate * plan.window, windows, random);
        PlanResult result = new PlanResult();
        result.expectedMax = Arrays.stream(honest).average().orElseThrow();
        result.falsePositive = share(honest, maximum -> maximum >= plan.threshold);
        result.falseNegative = share(attacked, maximum -> maximum < plan.threshold);
        return result;
    }

    /** Time is scaled so that the plan's window is the engine's. Nothing is mitigated, which would cut the counts. */
    private static int[] maxima(int hosts, double flowsPerWindow, int windows, SplittableRandom random) {
        IntStream.Builder maxima = IntStream.builder();
        DosguardSettings settings = DosguardSettings.unreachable(Map.of());
        DosguardEngine engine = new DosguardEngine(
                settings, random.nextLong(), 0, change -> {}, window -> maxima.add(window.counts.maximum));
        EdgePort[] ports = IntStream.rangeClosed(1, hosts)
                .mapToObj(host -> engine.port(ConnectPoint.deviceConnectPoint("of:0000000000000001/" + host)))
                .toArray(EdgePort[]::new);
        for (long window = 1; window <= windows; window++) {
            long now = window * settings.windowMillis;
            engine.tick(now);
            for (double time = gap(random); time < hosts * flowsPerWindow; time += gap(random)) {
                int host = random.nextInt(hosts);
                int ends = random.nextInt();
                IpAddress source = IpAddress.valueOf(10 << 24 | host);
                byte[] frame =
                        SyntheticFrame.of(host + 1, HeaderConstants.TCP, source, ends >>> 16, SERVER, ends & 0xffff);
                engine.admit(ports[host], frame, false, now);
            }
        }
        engine.tick((windows + 1L) * settings.windowMillis);
        return maxima.build().toArray();
    }

    private static double gap(SplittableRandom random) {
        return -Math.log(1 - random.nextDouble());
    }

    private static double share(int[] maxima, IntPredicate which) {
        return (double) Arrays.stream(maxima).filter(which).count() / maxima.length;
    }
}

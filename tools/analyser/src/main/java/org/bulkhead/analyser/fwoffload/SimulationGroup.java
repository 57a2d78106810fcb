package org.bulkhead.analyser.fwoffload;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.learn.ElephantLearner;
import org.bulkhead.runtime.api.ApiException;

/** Shows the same traffic, with the same samples, to each of its simulations. None has any effect on another. */
final class SimulationGroup {
    /** The ideal table reconsiders a connection no more often than this, in microseconds. */
    static final long IDEAL_SLOT = 10_000;

    private static final int BYTES_PER_CONNECTION = 500;

    final EventScheduler scheduler = new EventScheduler();
    final TraceTotals totals = new TraceTotals();
    final ReplayTiming timing;
    /**
     * One serves all simulations, since a merged record is the same whichever way its bytes went. Null if none learns.
     */
    final ElephantLearner learner;

    final long linger;

    private final PolicySimulation[] simulations;
    private final List<IdealTable> ideals = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(0);
    private final double logUnsampled;
    private final long maxOpen;
    private long open;

    private SimulationGroup(
            List<OffloadSettings> settings, List<Integer> idealTables, OffloadSettings common, ReplayTiming timing) {
        this.timing = timing;
        learner = settings.stream().anyMatch(SimulationGroup::learns)
                ? new ElephantLearner(common, Runnable::run, model -> {})
                : null;
        linger = timing.linger(common.idleMillis);
        logUnsampled = Math.log1p(-1.0 / timing.sampling);
        simulations = settings.stream()
                .map(one -> new PolicySimulation(one, learner, scheduler, timing))
                .toArray(PolicySimulation[]::new);
        idealTables.forEach(table -> ideals.add(new IdealTable(ideals.size(), table)));
        maxOpen = Runtime.getRuntime().maxMemory() / 2 / BYTES_PER_CONNECTION / (simulations.length + 1);
    }

    /** Halves the work for two cores. The settings differ only in policy and table size. */
    static List<SimulationGroup> of(List<OffloadSettings> settings, ReplayTiming timing) {
        Map<Boolean, List<OffloadSettings>> halves =
                settings.stream().collect(Collectors.partitioningBy(SimulationGroup::learns));
        List<Integer> tables =
                settings.stream().map(one -> one.tableBudget).distinct().collect(Collectors.toList());
        return List.of(
                new SimulationGroup(halves.get(false), List.of(), settings.get(0), timing),
                new SimulationGroup(halves.get(true), tables, settings.get(0), timing));
    }

    void accept(Transfer transfer, int firstPacketBytes) {
        if (++open > maxOpen) {
            throw ApiException.tooLarge(
                    "more than " + maxOpen + " connections are open at once, which is all that fits in"
                            + " memory; replay fewer policies or table sizes, or raise -Xmx in JAVA_OPTS");
        }
        transfer.simulated = new PolicySimulation.SimulatedConnection[simulations.length];
        for (int i = 0; i < simulations.length; i++) {
            transfer.simulated[i] = simulations[i].accept(transfer, firstPacketBytes);
        }
    }

    void establish(Transfer transfer) {
        for (int i = 0; i < simulations.length; i++) {
            simulations[i].establish(transfer.simulated[i]);
        }
    }

    void sample(Transfer transfer, int packetBytes) {
        for (int i = 0; i < simulations.length; i++) {
            simulations[i].sample(transfer.simulated[i], packetBytes);
        }
    }

    void count(Transfer transfer) {
        forwardCounts(transfer, PolicySimulation::count);
    }

    void close(Transfer transfer) {
        forwardCounts(transfer, PolicySimulation::close);
    }

    void end(Transfer transfer) {
        forwardCounts(transfer, PolicySimulation::end);
        if (learner != null) {
            learner.learn(transfer.simulated[0].record);
        }
        open--;
    }

    /** Tells the ideal tables what a transfer carries over a span of time. */
    void addToIdealTables(Transfer transfer, long start, long micros, long bytes) {
        for (IdealTable ideal : ideals) {
            ideal.add(transfer, start, micros, bytes);
        }
    }

    /** How many packets on the next sampled one is. */
    long packetsToNextSample() {
        return 1 + (long) (Math.log(1 - random.nextDouble()) / logUnsampled);
    }

    List<PolicyScore> stop() {
        scheduler.advanceTo(totals.last);
        Stream.of(simulations).forEach(PolicySimulation::stop);
        ideals.forEach(IdealTable::stop);
        return Stream.concat(
                        Stream.of(simulations).map(simulation -> simulation.score),
                        ideals.stream().map(ideal -> ideal.score))
                .collect(Collectors.toList());
    }

    private static boolean learns(OffloadSettings settings) {
        return settings.policy == OffloadSettings.Policy.FIRST_PACKET
                || settings.policy == OffloadSettings.Policy.ADAPTIVE;
    }

    private void forwardCounts(Transfer transfer, CountConsumer report) {
        long packets = transfer.packets(scheduler.now());
        long bytes = transfer.bytes(scheduler.now());
        for (int i = 0; i < simulations.length; i++) {
            report.to(simulations[i], transfer.simulated[i], packets, bytes);
        }
    }

    private interface CountConsumer {
        void to(PolicySimulation simulation, PolicySimulation.SimulatedConnection simulated, long packets, long bytes);
    }
}

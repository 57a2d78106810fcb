package org.bulkhead.analyser.fwoffload;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.learn.ElephantLearner;
import org.bulkhead.fwoffload.policy.OffloadPolicies;
import org.bulkhead.fwoffload.table.BypassEntry;
import org.bulkhead.fwoffload.table.BypassWriter;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.fwoffload.table.Offloader;
import org.bulkhead.net.api.Protocol;

/** Plays a firewall and one switch to the live app's {@link Offloader}, under one policy and with one table size. */
final class PolicySimulation implements BypassWriter {
    /** A transfer in this simulation. The firewall sees all that did not go past it. */
    @RequiredArgsConstructor
    static final class SimulatedConnection {
        final Transfer transfer;
        ConnectionRecord record;
        boolean hadEntry;
        boolean isPolled;
        /** Long transfers would otherwise take a third of the time, with readings that change nothing. */
        long pollFrom;
        /** Its bypass, while that works. */
        BypassEntry working;
        /** Under bypasses that are over. */
        long bypassedPackets;

        long bypassedBytes;
        /** The transfer's counts when its present bypass began to work. */
        long basePackets;

        long baseBytes;

        long firewallPackets(long all) {
            return (working == null ? all : basePackets) - bypassedPackets;
        }

        long firewallBytes(long all) {
            return (working == null ? all : baseBytes) - bypassedBytes;
        }
    }

    private static final List<String> ROUTE = List.of("switch");

    final PolicyScore score;

    private final EventScheduler scheduler;
    private final ReplayTiming timing;
    private final Offloader offloader;
    private final Map<BypassEntry, SimulatedConnection> table = new LinkedHashMap<>();
    private final List<SimulatedConnection> polled = new ArrayList<>();
    private BypassEntry toPlan;
    private boolean polling;

    PolicySimulation(OffloadSettings settings, ElephantLearner learner, EventScheduler scheduler, ReplayTiming timing) {
        this.scheduler = scheduler;
        this.timing = timing;
        score = new PolicyScore(settings.policy.toString(), settings.tableBudget);
        offloader = new Offloader(settings, OffloadPolicies.create(settings, learner), this);
    }

    SimulatedConnection accept(Transfer transfer, int firstPacketBytes) {
        SimulatedConnection simulated = new SimulatedConnection(transfer);
        simulated.record = offloader.accepted(transfer.connection, firstPacketBytes, scheduler.millis());
        answer(simulated);
        return simulated;
    }

    void establish(SimulatedConnection simulated) {
        offloader.established(simulated.record, scheduler.millis());
        answer(simulated);
    }

    /** Takes the transfer's true counts. */
    void count(SimulatedConnection simulated, long packets, long bytes) {
        offloader.counted(
                simulated.record,
                simulated.firewallPackets(packets),
                simulated.firewallBytes(bytes),
                scheduler.millis());
        answer(simulated);
    }

    void sample(SimulatedConnection simulated, int packetBytes) {
        offloader.sampled(simulated.record, packetBytes, timing.sampling, scheduler.millis());
        answer(simulated);
    }

    /** The last packet has been sent. Only a firewall that sees TCP close can know that. */
    void close(SimulatedConnection simulated, long packets, long bytes) {
        if (simulated.working == null && simulated.transfer.connection.protocol == Protocol.TCP) {
            end(simulated, packets, bytes);
        }
    }

    void end(SimulatedConnection simulated, long packets, long bytes) {
        offloader.ended(
                simulated.record,
                simulated.firewallPackets(packets),
                simulated.firewallBytes(bytes),
                "ended",
                scheduler.millis());
    }

    /** The trace is over, so every bypass is taken back and its bytes are scored. */
    void stop() {
        List.copyOf(table.values()).forEach(simulated -> offloader.veto(simulated.record));
    }

    @Override
    public void plan(BypassEntry entry) {
        toPlan = entry;
    }

    @Override
    public void install(BypassEntry entry) {
        score.occupy(1, scheduler.now());
        scheduler.at(scheduler.now() + timing.install(), () -> confirm(entry));
        if (!polling) {
            polling = true;
            scheduler.at(ReplayTiming.nextPoll(scheduler.now()), this::poll);
        }
    }

    @Override
    public void remove(BypassEntry entry, String cause) {
        SimulatedConnection simulated = table.remove(entry);
        score.occupy(-1, scheduler.now());
        if (simulated.working != null) {
            long packets = simulated.transfer.packets(scheduler.now()) - simulated.basePackets;
            long bytes = simulated.transfer.bytes(scheduler.now()) - simulated.baseBytes;
            simulated.working = null;
            simulated.bypassedPackets += packets;
            simulated.bypassedBytes += bytes;
            score.bytes += bytes;
            // The entry is gone by now, so this only completes the record.
            offloader.polled(entry, packets, bytes, scheduler.millis());
        }
    }

    private void answer(SimulatedConnection simulated) {
        if (toPlan != null) {
            BypassEntry entry = toPlan;
            toPlan = null;
            offloader.planned(entry, "", ROUTE, scheduler.millis());
            if (simulated.record.entry().isPresent()) {
                table.put(entry, simulated);
                score.flows += simulated.hadEntry ? 0 : 1;
                simulated.hadEntry = true;
            }
        }
    }

    private void confirm(BypassEntry entry) {
        SimulatedConnection simulated = table.get(entry);
        if (simulated != null) {
            simulated.working = entry;
            simulated.pollFrom = scheduler.now();
            if (!simulated.isPolled) {
                simulated.isPolled = true;
                polled.add(simulated);
            }
            simulated.basePackets = simulated.transfer.packets(scheduler.now());
            simulated.baseBytes = simulated.transfer.bytes(scheduler.now());
            offloader.installed(entry, ROUTE, scheduler.millis());
        }
    }

    private void poll() {
        long now = scheduler.now();
        boolean anyGone = false;
        for (SimulatedConnection simulated : polled) {
            simulated.isPolled = simulated.working != null;
            anyGone |= !simulated.isPolled;
            if (simulated.isPolled && now >= simulated.pollFrom) {
                simulated.pollFrom = simulated.transfer.steadyUntil(now);
                offloader.polled(
                        simulated.working,
                        simulated.transfer.packets(now) - simulated.basePackets,
                        simulated.transfer.bytes(now) - simulated.baseBytes,
                        scheduler.millis());
            }
        }
        if (anyGone) {
            polled.removeIf(simulated -> !simulated.isPolled);
        }
        polling = !table.isEmpty();
        if (polling) {
            scheduler.at(ReplayTiming.nextPoll(now), this::poll);
        }
    }
}

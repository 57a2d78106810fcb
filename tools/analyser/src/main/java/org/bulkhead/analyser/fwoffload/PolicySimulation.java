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
    /** A transfer as it fares in this lane. The firewall sees all that did not go past it. */
    @RequiredArgsConstructor
    static final class Passage {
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

    private final EventScheduler timeline;
    private final ReplayTiming timing;
    private final Offloader offloader;
    private final Map<BypassEntry, Passage> table = new LinkedHashMap<>();
    private final List<Passage> polled = new ArrayList<>();
    private BypassEntry toPlan;
    private boolean polling;

    PolicySimulation(OffloadSettings settings, ElephantLearner learner, EventScheduler timeline, ReplayTiming timing) {
        this.timeline = timeline;
        this.timing = timing;
        score = new PolicyScore(settings.policy.toString(), settings.tableBudget);
        offloader = new Offloader(settings, OffloadPolicies.create(settings, learner), this);
    }

    Passage accept(Transfer transfer, int firstPacketBytes) {
        Passage passage = new Passage(transfer);
        passage.record = offloader.accepted(transfer.connection, firstPacketBytes, timeline.millis());
        answer(passage);
        return passage;
    }

    void establish(Passage passage) {
        offloader.established(passage.record, timeline.millis());
        answer(passage);
    }

    /** Takes the transfer's true counts. */
    void count(Passage passage, long packets, long bytes) {
        offloader.counted(
                passage.record, passage.firewallPackets(packets), passage.firewallBytes(bytes), timeline.millis());
        answer(passage);
    }

    void sample(Passage passage, int packetBytes) {
        offloader.sampled(passage.record, packetBytes, timing.sampling(), timeline.millis());
        answer(passage);
    }

    /** The last packet has been sent. Only a firewall that sees TCP close can know that. */
    void close(Passage passage, long packets, long bytes) {
        if (passage.working == null && passage.transfer.connection.protocol == Protocol.TCP) {
            end(passage, packets, bytes);
        }
    }

    void end(Passage passage, long packets, long bytes) {
        offloader.ended(
                passage.record,
                passage.firewallPackets(packets),
                passage.firewallBytes(bytes),
                "ended",
                timeline.millis());
    }

    /** The trace is over, so every bypass is taken back and its bytes are scored. */
    void stop() {
        List.copyOf(table.values()).forEach(passage -> offloader.veto(passage.record));
    }

    @Override
    public void plan(BypassEntry entry) {
        toPlan = entry;
    }

    @Override
    public void install(BypassEntry entry) {
        score.occupy(1, timeline.now());
        timeline.at(timeline.now() + timing.install(), () -> confirm(entry));
        if (!polling) {
            polling = true;
            timeline.at(ReplayTiming.nextPoll(timeline.now()), this::poll);
        }
    }

    @Override
    public void remove(BypassEntry entry, String cause) {
        Passage passage = table.remove(entry);
        score.occupy(-1, timeline.now());
        if (passage.working != null) {
            long packets = passage.transfer.packets(timeline.now()) - passage.basePackets;
            long bytes = passage.transfer.bytes(timeline.now()) - passage.baseBytes;
            passage.working = null;
            passage.bypassedPackets += packets;
            passage.bypassedBytes += bytes;
            score.bytes += bytes;
            // The entry is gone by now, so this only completes the record.
            offloader.polled(entry, packets, bytes, timeline.millis());
        }
    }

    private void answer(Passage passage) {
        if (toPlan != null) {
            BypassEntry entry = toPlan;
            toPlan = null;
            offloader.planned(entry, "", ROUTE, timeline.millis());
            if (passage.record.entry().isPresent()) {
                table.put(entry, passage);
                score.flows += passage.hadEntry ? 0 : 1;
                passage.hadEntry = true;
            }
        }
    }

    private void confirm(BypassEntry entry) {
        Passage passage = table.get(entry);
        if (passage != null) {
            passage.working = entry;
            passage.pollFrom = timeline.now();
            if (!passage.isPolled) {
                passage.isPolled = true;
                polled.add(passage);
            }
            passage.basePackets = passage.transfer.packets(timeline.now());
            passage.baseBytes = passage.transfer.bytes(timeline.now());
            offloader.installed(entry, ROUTE, timeline.millis());
        }
    }

    private void poll() {
        long now = timeline.now();
        boolean anyGone = false;
        for (Passage passage : polled) {
            passage.isPolled = passage.working != null;
            anyGone |= !passage.isPolled;
            if (passage.isPolled && now >= passage.pollFrom) {
                passage.pollFrom = passage.transfer.steadyUntil(now);
                offloader.polled(
                        passage.working,
                        passage.transfer.packets(now) - passage.basePackets,
                        passage.transfer.bytes(now) - passage.baseBytes,
                        timeline.millis());
            }
        }
        if (anyGone) {
            polled.removeIf(passage -> !passage.isPolled);
        }
        polling = !table.isEmpty();
        if (polling) {
            timeline.at(ReplayTiming.nextPoll(now), this::poll);
        }
    }
}

package org.bulkhead.analyser.fwoffload;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.learn.Learner;
import org.bulkhead.fwoffload.policy.Policies;
import org.bulkhead.fwoffload.table.ConnectionRecord;
import org.bulkhead.fwoffload.table.Entry;
import org.bulkhead.fwoffload.table.Offloader;
import org.bulkhead.fwoffload.table.Settings;
import org.bulkhead.fwoffload.table.Switches;
import org.bulkhead.net.api.Protocol;

/** Plays a firewall and one switch to the live app's {@link Offloader}, under one policy and with one table size. */
final class Lane implements Switches {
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
        Entry working;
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

    final Score score;

    private final Timeline timeline;
    private final Timing timing;
    private final Offloader offloader;
    private final Map<Entry, Passage> table = new LinkedHashMap<>();
    private final List<Passage> polled = new ArrayList<>();
    private Entry toPlan;
    private boolean polling;

    Lane(Settings settings, Learner learner, Timeline timeline, Timing timing) {
        this.timeline = timeline;
        this.timing = timing;
        score = new Score(settings.policy.toString(), settings.tableBudget);
        offloader = new Offloader(settings, Policies.create(settings, learner), this);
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
    public void plan(Entry entry) {
        toPlan = entry;
    }

    @Override
    public void install(Entry entry) {
        score.occupy(1, timeline.now());
        timeline.at(timeline.now() + timing.install(), () -> confirm(entry));
        if (!polling) {
            polling = true;
            timeline.at(Timing.nextPoll(timeline.now()), this::poll);
        }
    }

    @Override
    public void remove(Entry entry, String cause) {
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
            Entry entry = toPlan;
            toPlan = null;
            offloader.planned(entry, "", ROUTE, timeline.millis());
            if (passage.record.entry().isPresent()) {
                table.put(entry, passage);
                score.flows += passage.hadEntry ? 0 : 1;
                passage.hadEntry = true;
            }
        }
    }

    private void confirm(Entry entry) {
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
            timeline.at(Timing.nextPoll(now), this::poll);
        }
    }
}

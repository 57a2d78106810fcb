package org.bulkhead.dosguard.mitigation;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.FloodSignal;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.dosguard.count.CounterTable;
import org.bulkhead.dosguard.count.HeaderSamples;
import org.bulkhead.dosguard.detector.FloodDetector;
import org.bulkhead.dosguard.detector.FloodDetectors;
import org.bulkhead.net.api.FieldValue;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.FrameHeaders;

/** Starts, escalates and ends mitigations. */
public final class MitigationTable {
    private static final int MAX_SAMPLES = 200;
    private static final int SHOWN_SAMPLES = 5;
    /** How long an offence is remembered, and the longest hold. */
    private static final long HOUR = 3_600_000;
    /** Below this share of the sustained rate, what a rule counts is ordinary traffic. */
    private static final double QUIET = 0.2;

    private final Map<Long, Mitigation> active = new LinkedHashMap<>();
    private final CounterTable table;
    private final HeaderSamples samples;
    private final Consumer<Mitigation> listener;
    private long lastId;

    DosguardSettings settings;
    /** Whether a table or the controller runs short. */
    boolean pressure;

    MitigationTable(CounterTable table, HeaderSamples samples, long lastId, Consumer<Mitigation> listener) {
        this.table = table;
        this.samples = samples;
        this.lastId = lastId;
        this.listener = listener;
    }

    public List<Mitigation> active() {
        return List.copyOf(active.values());
    }

    /** Ends a mitigation by hand. It does not count as an offence, and a flood that goes on is caught again. */
    public Optional<Mitigation> lift(long id, String by, long now) {
        Optional<Mitigation> found = Optional.ofNullable(active.get(id));
        found.ifPresent(mitigation -> {
            end(mitigation, by, now);
            mitigation.sender.port.offences = 0;
        });
        return found;
    }

    public void liftAll(Predicate<Mitigation> which, String by, long now) {
        active().stream().filter(which).forEach(mitigation -> lift(mitigation.id, by, now));
    }

    /** A drop rule, or the controller in its place, has counted more packets. Enough of them keep it going. */
    public void counted(Mitigation mitigation, long packets, long millis, long now) {
        if (!mitigation.isActive()) {
            return;
        }
        mitigation.packets += packets;
        double quietRate = QUIET * settings.sustainedRate() * Math.min(1, mitigation.sender.scale());
        boolean goesOn = mitigation.signal == FloodSignal.SHARE
                ? pressure && packets > 0
                : packets * 1000.0 >= quietRate * Math.max(1, millis);
        if (goesOn) {
            mitigation.lastActive = now;
        }
    }

    /** Runs the detectors on a sender's counts, and meters or drops it if they call for that. */
    void evaluate(Sender sender, long now) {
        FloodDetector meter = FloodDetectors.firstOverThreshold(Incident.Action.METER, sender, settings);
        if (meter == null) {
            return;
        }
        FloodDetector drop = FloodDetectors.firstOverThreshold(Incident.Action.DROP, sender, settings);
        if (drop != null) {
            mitigate(sender, Incident.Action.DROP, drop, now);
        } else if (sender.mitigation == null) {
            mitigate(sender, Incident.Action.METER, meter, now);
        } else if (sender.mitigation.action == Incident.Action.METER) {
            sender.mitigation.lastActive = now;
        }
    }

    void closeWindow(long now) {
        for (Mitigation mitigation : active()) {
            counted(mitigation, mitigation.arrivals, settings.windowMillis, now);
            mitigation.arrivals = 0;
            if (now - mitigation.lastActive >= mitigation.holdMillis) {
                end(mitigation, "the flood stopped", now);
            }
        }
    }

    void mitigate(Sender sender, Incident.Action action, FloodDetector detector, long now) {
        // No more than it takes to show the offence, so that what the sender did before is left out.
        double enough = Math.min(sender.sustained(), Math.min(settings.threshold, settings.slope));
        List<FrameHeaders> evidence = samples.latest(sender.id, sender.evidenceFrom, enough, MAX_SAMPLES);
        if (evidence.isEmpty()) {
            return;
        }
        if (sender.mitigation == null) {
            sender.mitigation = new Mitigation(++lastId, sender, now, settings.observeOnly);
            active.put(lastId, sender.mitigation);
        }
        Mitigation mitigation = sender.mitigation;
        List<FloodMatch> matches = matches(sender, evidence);
        if (mitigation.action == Incident.Action.DROP) {
            // The flood has evaded its rules. Each merge makes a field a wildcard, so this ends.
            matches.addAll(mitigation.matches);
            matches = FloodMatch.merge(matches);
        } else {
            hold(mitigation, action, now);
        }
        mitigation.action = action;
        mitigation.matches = List.copyOf(matches);
        mitigation.lastActive = now;
        record(mitigation, detector, evidence, now);
        if (action == Incident.Action.DROP) {
            sender.rememberLoad(settings);
            sender.reset(samples.mark());
        }
        listener.accept(mitigation);
    }

    private List<FloodMatch> matches(Sender sender, List<FrameHeaders> evidence) {
        // In proportion to what the table has seen of the sender, which just after a reset is next to nothing.
        int hot = Math.min(sender.frames(), evidence.size()) / 16;
        return SignatureFinder.of(evidence, table, hot).stream()
                .map(match -> sender.isKnown() ? match.with(FrameField.SOURCE_MAC, FieldValue.of(sender.mac)) : match)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void hold(Mitigation mitigation, Incident.Action action, long now) {
        Sender sender = mitigation.sender;
        if (action == Incident.Action.DROP) {
            mitigation.offence = now - sender.port.lastOffence > HOUR ? 1 : sender.port.offences + 1;
            mitigation.droppedAt = now;
        }
        int doublings = Math.min(Math.max(0, mitigation.offence - 1), 10);
        mitigation.holdMillis = Math.min(HOUR, settings.holdSeconds * 1000L << doublings);
        // Lets enough through for a flood to reach the drop threshold.
        mitigation.meterRate = (long) Math.ceil(2 * settings.sustainedRate() * sender.scale());
        mitigation.meterBurst = (long) Math.ceil(settings.threshold * sender.scale());
    }

    private void record(Mitigation mitigation, FloodDetector detector, List<FrameHeaders> evidence, long now) {
        Sender sender = mitigation.sender;
        mitigation.signal = detector.signal();
        mitigation.count = detector.reportedCount(sender) / sender.cost;
        mitigation.threshold = detector.threshold(sender, settings) / sender.cost;
        mitigation.rate = sender.rate(now);
        mitigation.samples = evidence.stream()
                .limit(SHOWN_SAMPLES)
                .map(sample -> FloodMatch.of(sample, field -> true))
                .collect(Collectors.toList());
    }

    private void end(Mitigation mitigation, String by, long now) {
        active.remove(mitigation.id);
        mitigation.ended = now;
        mitigation.endedBy = by;
        mitigation.sender.mitigation = null;
        if (mitigation.action == Incident.Action.DROP) {
            mitigation.sender.port.offences = mitigation.offence;
            mitigation.sender.port.lastOffence = now;
        }
        mitigation.sender.reset(samples.mark());
        listener.accept(mitigation);
    }
}

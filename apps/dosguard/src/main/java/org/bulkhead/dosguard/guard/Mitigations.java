package org.bulkhead.dosguard.guard;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bulkhead.dosguard.count.CounterTable;
import org.bulkhead.dosguard.count.Field;
import org.bulkhead.dosguard.count.Headers;
import org.bulkhead.dosguard.count.Samples;
import org.bulkhead.dosguard.count.Value;

/** Starts, escalates and ends mitigations. */
public final class Mitigations {
    private static final int MAX_SAMPLES = 200;
    private static final int SHOWN_SAMPLES = 5;
    /** For this long an offence is remembered, and for no longer a hold lasts. */
    private static final long HOUR = 3_600_000;
    /** Under this share of the sustained rate, what a rule counts is ordinary chatter and no attack. */
    private static final double QUIET = 0.2;

    private final Map<Long, Mitigation> active = new LinkedHashMap<>();
    private final CounterTable table;
    private final Samples samples;
    private final Consumer<Mitigation> listener;
    private long lastId;
    private double share;

    Settings settings;
    /** Whether a table or the controller runs short. */
    boolean pressure;

    Mitigations(CounterTable table, Samples samples, long lastId, Consumer<Mitigation> listener) {
        this.table = table;
        this.samples = samples;
        this.lastId = lastId;
        this.listener = listener;
    }

    public List<Mitigation> active() {
        return List.copyOf(active.values());
    }

    /** Ends a mitigation by hand. It is not held against the sender, but a flood that goes on is caught again. */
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
        boolean goesOn = mitigation.signal == Signal.SHARE
                ? pressure && packets > 0
                : packets * 1000.0 >= quietRate * Math.max(1, millis);
        if (goesOn) {
            mitigation.lastActive = now;
        }
    }

    /** Takes the next step against a sender whose counts call for it. */
    void judge(Sender sender, long now) {
        Signal signal = sender.reached(1, settings);
        if (signal == null && sender.slope() < settings.slope) {
            return;
        }
        Signal worse = sender.reached(Settings.DROP_FACTOR, settings);
        if (worse != null) {
            respond(sender, Mitigation.Action.DROP, worse, now);
        } else if (sender.mitigation == null) {
            respond(sender, Mitigation.Action.METER, signal == null ? Signal.SLOPE : signal, now);
        } else if (sender.mitigation.action == Mitigation.Action.METER) {
            sender.mitigation.lastActive = now;
        }
    }

    /** A meter is no step here: the sender is already slower than a meter would make it. */
    void overShare(Sender sender, double fairShare, long now) {
        share = fairShare;
        respond(sender, Mitigation.Action.DROP, Signal.SHARE, now);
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

    private void respond(Sender sender, Mitigation.Action action, Signal signal, long now) {
        // No more than it takes to show the offence, so that what the sender did before is left out.
        double enough = Math.min(sender.sustained(), Math.min(settings.threshold, settings.slope));
        List<Headers> evidence = samples.latest(sender.id, sender.evidenceFrom, enough, MAX_SAMPLES);
        if (evidence.isEmpty()) {
            return;
        }
        if (sender.mitigation == null) {
            sender.mitigation = new Mitigation(++lastId, sender, now, settings.observeOnly);
            active.put(lastId, sender.mitigation);
        }
        Mitigation mitigation = sender.mitigation;
        List<Match> matches = matches(sender, evidence);
        if (mitigation.action == Mitigation.Action.DROP) {
            // The flood has moved past its rules. Each merge frees a field, so it cannot do that for ever.
            matches.addAll(mitigation.matches);
            matches = Match.merge(matches);
        } else {
            hold(mitigation, action, now);
        }
        mitigation.action = action;
        mitigation.matches = List.copyOf(matches);
        mitigation.lastActive = now;
        record(mitigation, signal, evidence, now);
        if (action == Mitigation.Action.DROP) {
            sender.loadAtDrop = sender.load(settings);
            sender.forget(samples.mark());
        }
        listener.accept(mitigation);
    }

    private List<Match> matches(Sender sender, List<Headers> evidence) {
        // In proportion to what the table has seen of the sender, which just after a reset is next to nothing.
        int hot = Math.min(sender.frames(), evidence.size()) / 16;
        return Signature.of(evidence, table, hot).stream()
                .map(match -> sender.isKnown() ? match.with(Field.SOURCE_MAC, Value.of(sender.mac)) : match)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void hold(Mitigation mitigation, Mitigation.Action action, long now) {
        Sender sender = mitigation.sender;
        if (action == Mitigation.Action.DROP) {
            mitigation.offence = now - sender.port.lastOffence > HOUR ? 1 : sender.port.offences + 1;
            mitigation.droppedAt = now;
        }
        int doublings = Math.min(Math.max(0, mitigation.offence - 1), 10);
        mitigation.holdMillis = Math.min(HOUR, settings.holdSeconds * 1000L << doublings);
        // Wide enough for a flood to go on showing that it is one.
        mitigation.meterRate = (long) Math.ceil(2 * settings.sustainedRate() * sender.scale());
        mitigation.meterBurst = (long) Math.ceil(settings.threshold * sender.scale());
    }

    private void record(Mitigation mitigation, Signal signal, List<Headers> evidence, long now) {
        Sender sender = mitigation.sender;
        boolean slow = signal == Signal.SUSTAINED || signal == Signal.SHARE;
        mitigation.signal = signal;
        mitigation.count = (slow ? sender.sustained() : sender.burst()) / sender.cost;
        mitigation.threshold = signal == Signal.SLOPE || signal == Signal.SHARE
                ? (slow ? share : settings.slope) / sender.cost
                : (slow ? settings.sustainedThreshold : settings.threshold) * sender.scale();
        mitigation.rate = sender.rate(now);
        mitigation.samples = evidence.stream()
                .limit(SHOWN_SAMPLES)
                .map(sample -> Match.of(sample, field -> true))
                .collect(Collectors.toList());
    }

    private void end(Mitigation mitigation, String by, long now) {
        active.remove(mitigation.id);
        mitigation.ended = now;
        mitigation.endedBy = by;
        mitigation.sender.mitigation = null;
        if (mitigation.action == Mitigation.Action.DROP) {
            mitigation.sender.port.offences = mitigation.offence;
            mitigation.sender.port.lastOffence = now;
        }
        mitigation.sender.forget(samples.mark());
        listener.accept(mitigation);
    }
}

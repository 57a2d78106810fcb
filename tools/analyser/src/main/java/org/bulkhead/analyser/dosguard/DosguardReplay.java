package org.bulkhead.analyser.dosguard;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import org.bulkhead.dosguard.analysis.ThesisAlgorithm;
import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.dosguard.mitigation.DosguardEngine;
import org.bulkhead.dosguard.mitigation.EdgePort;
import org.bulkhead.dosguard.mitigation.FloodMatch;
import org.bulkhead.dosguard.mitigation.Mitigation;
import org.bulkhead.net.api.FieldValue;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.FrameHeaders;
import org.bulkhead.runtime.api.Json;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/** Plays packet-ins to a detector on the trace's own clock. Rules take effect at once, and meters slow nothing. */
@RequiredArgsConstructor
final class DosguardReplay {
    private static final DeviceId SWITCH = DeviceId.deviceId("of:0000000000000001");
    /** A suggestion leaves this much room above the peak. */
    private static final double MARGIN = 1.25;

    private static final int LEAST_SUGGESTION = 20;

    private final List<PacketInTrace.Arrival> arrivals;

    /** The drops as {@code mitigations}, and what got no further than a meter as {@code meters}. */
    ObjectNode guarded(DosguardSettings settings) {
        Set<Mitigation> all = new LinkedHashSet<>();
        play(new DosguardEngine(settings, 0, 0, all::add, window -> {}));
        ObjectNode json = Json.object();
        ArrayNode drops = json.putArray("mitigations");
        ArrayNode meters = json.putArray("meters");
        all.forEach(one -> (one.action() == Incident.Action.DROP ? drops : meters)
                .add(((ObjectNode) Json.tree(one.toIncident())).<ObjectNode>without("rules")));
        return json;
    }

    /** Each distinct rule of the thesis's algorithm, which goes on seeing the traffic that it has blocked. */
    ObjectNode literal() {
        ThesisAlgorithm detector = new ThesisAlgorithm();
        FrameHeaders headers = new FrameHeaders();
        Map<Map<FrameField, FieldValue>, Long> rules = new LinkedHashMap<>();
        for (int i = 0; i < arrivals.size(); i++) {
            PacketInTrace.Arrival arrival = arrivals.get(i);
            detector.count(headers.read(arrival.port, arrival.frame));
            long end = (arrival.millis / ThesisAlgorithm.WINDOW_MILLIS + 1) * ThesisAlgorithm.WINDOW_MILLIS;
            if (i + 1 == arrivals.size() || arrivals.get(i + 1).millis >= end) {
                detector.closeWindow().forEach(rule -> rules.putIfAbsent(rule, end));
            }
        }
        ObjectNode report = Json.object();
        ArrayNode mitigations = report.putArray("mitigations");
        rules.forEach((match, started) -> mitigations
                .addObject()
                .put("action", "drop")
                .put("started", Json.time(started))
                .set("fields", Json.tree(List.of(FloodMatch.describe(match)))));
        return report;
    }

    /** The highest counts of any sender when nothing is stopped, and settings that stay clear of them. */
    ObjectNode suggest(Map<String, String> properties) {
        Map<String, Double> peaks = new LinkedHashMap<>();
        List.of("threshold", "sustainedThreshold", "slope").forEach(name -> peaks.put(name, 0.0));
        play(new DosguardEngine(DosguardSettings.unreachable(properties), 0, 0, change -> {}, window -> {
            peaks.merge("threshold", window.burst, Math::max);
            peaks.merge("sustainedThreshold", window.sustained, Math::max);
            peaks.merge("slope", window.rise, Math::max);
        }));
        ObjectNode json = Json.object();
        ObjectNode found = json.putObject("peaks");
        ObjectNode suggested = json.putObject("suggested");
        peaks.forEach((name, peak) -> {
            found.put(name, Math.round(peak));
            suggested.put(name, Math.max(LEAST_SUGGESTION, 10 * (long) Math.ceil(peak * MARGIN / 10)));
        });
        return json;
    }

    private void play(DosguardEngine engine) {
        Map<Integer, EdgePort> ports = new HashMap<>();
        int window = engine.settings().windowMillis;
        long now = 0;
        for (PacketInTrace.Arrival arrival : arrivals) {
            // Idle time is skipped, unless a mitigation is waiting to end in it.
            while (now + window < arrival.millis
                    && !engine.mitigations().active().isEmpty()) {
                now += window;
                engine.tick(now);
            }
            now = arrival.millis;
            EdgePort port = ports.computeIfAbsent(
                    arrival.port, number -> engine.port(new ConnectPoint(SWITCH, PortNumber.portNumber(number))));
            engine.admit(port, arrival.frame, false, now);
        }
        engine.tick(now + window);
    }
}

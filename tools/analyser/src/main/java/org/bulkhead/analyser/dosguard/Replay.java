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
import org.bulkhead.dosguard.analysis.LiteralDetector;
import org.bulkhead.dosguard.count.Field;
import org.bulkhead.dosguard.count.Headers;
import org.bulkhead.dosguard.count.Value;
import org.bulkhead.dosguard.guard.EdgePort;
import org.bulkhead.dosguard.guard.Guard;
import org.bulkhead.dosguard.guard.Match;
import org.bulkhead.dosguard.guard.Mitigation;
import org.bulkhead.dosguard.guard.Settings;
import org.bulkhead.runtime.api.Json;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/** Plays packet-ins to a detector on the trace's own clock. Rules take effect at once, and meters slow nothing. */
@RequiredArgsConstructor
final class Replay {
    private static final DeviceId SWITCH = DeviceId.deviceId("of:0000000000000001");
    /** A suggestion leaves this much room above the peak. */
    private static final double MARGIN = 1.25;

    private static final int LEAST_SUGGESTION = 20;

    private final List<Arrivals.Arrival> arrivals;

    /** The drops as {@code mitigations}, and what got no further than a meter as {@code meters}. */
    ObjectNode guarded(Settings settings) {
        Set<Mitigation> all = new LinkedHashSet<>();
        play(new Guard(settings, 0, 0, all::add, window -> {}));
        ObjectNode json = Json.object();
        ArrayNode drops = json.putArray("mitigations");
        ArrayNode meters = json.putArray("meters");
        all.forEach(one -> (one.action() == Mitigation.Action.DROP ? drops : meters).add(one.toJson()));
        return json;
    }

    /** Each distinct rule of the thesis's algorithm, which goes on seeing the traffic that it has blocked. */
    ObjectNode literal() {
        LiteralDetector detector = new LiteralDetector();
        Headers headers = new Headers();
        Map<Map<Field, Value>, Long> rules = new LinkedHashMap<>();
        for (int i = 0; i < arrivals.size(); i++) {
            Arrivals.Arrival arrival = arrivals.get(i);
            detector.count(headers.read(arrival.port, arrival.frame));
            long end = (arrival.millis / LiteralDetector.WINDOW_MILLIS + 1) * LiteralDetector.WINDOW_MILLIS;
            if (i + 1 == arrivals.size() || arrivals.get(i + 1).millis >= end) {
                detector.closeWindow().forEach(rule -> rules.putIfAbsent(rule, end));
            }
        }
        return Json.object().set("mitigations", Json.array(rules.entrySet(), rule -> {
            ObjectNode json = Json.object().put("action", "drop").put("started", Json.time(rule.getValue()));
            ObjectNode fields = json.putArray("fields").addObject();
            rule.getKey().forEach((field, value) -> Match.put(fields, field, value));
            return json;
        }));
    }

    /** The highest counts of any sender when nothing is stopped, and settings that stay clear of them. */
    ObjectNode suggest(Map<String, String> properties) {
        Map<String, Double> peaks = new LinkedHashMap<>();
        List.of("threshold", "sustainedThreshold", "slope").forEach(name -> peaks.put(name, 0.0));
        play(new Guard(Settings.unreachable(properties), 0, 0, change -> {}, window -> {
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

    private void play(Guard guard) {
        Map<Integer, EdgePort> ports = new HashMap<>();
        int window = guard.settings().windowMillis;
        long now = 0;
        for (Arrivals.Arrival arrival : arrivals) {
            // Idle time is skipped, unless a mitigation is waiting to end in it.
            while (now + window < arrival.millis
                    && !guard.mitigations().active().isEmpty()) {
                now += window;
                guard.tick(now);
            }
            now = arrival.millis;
            EdgePort port = ports.computeIfAbsent(
                    arrival.port, number -> guard.port(new ConnectPoint(SWITCH, PortNumber.portNumber(number))));
            guard.admit(port, arrival.frame, false, now);
        }
        guard.tick(now + window);
    }
}

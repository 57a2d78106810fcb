package org.bulkhead.dosguard.guard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.runtime.api.Json;
import org.onlab.packet.MacAddress;

/** What has thresholds of its own: a known device on a port, or all the port's strangers together. */
@RequiredArgsConstructor
final class Sender {
    static final long STRANGERS = -1;
    private static final double LEARNING_SECONDS = 600;
    /** A baseline leaves room for this multiple of the usual rate. */
    private static final double HEADROOM = 3;

    final int id;
    final EdgePort port;
    final long mac;

    Mitigation mitigation;
    /** The samples before this mark are no evidence against it any more. */
    long evidenceFrom;
    /** What its latest flow counted as, under the limits. */
    double cost = 1;

    /** Its load when a drop cleared its counts in this window. */
    double loadAtDrop;

    long lastSeen;
    long activeWindows;

    private long window;
    private double current;
    private double previous;
    private double faded;
    private double usualRate;
    private double learnt = 1;
    private int frames;
    private int previousFrames;
    private long firstAt;
    private long previousFirstAt;

    /** Brings the counts up to a window. Done when they are needed, so that idle senders cost nothing. */
    void advance(long now, Settings settings) {
        if (now == window) {
            return;
        }
        double seconds = Math.abs(now - window) * (settings.windowMillis / 1000.0);
        boolean next = now == window + 1;
        faded = (faded + current) * Math.exp(-seconds / Settings.SUSTAINED_SECONDS);
        // An attack must not become the baseline. While only observing, the operator vouches for the traffic.
        double taught = mitigation == null || settings.observeOnly ? current : 0;
        usualRate = (usualRate + taught / LEARNING_SECONDS) * Math.exp(-seconds / LEARNING_SECONDS);
        setLearnt(settings);
        previous = next ? current : 0;
        previousFrames = next ? frames : 0;
        previousFirstAt = firstAt;
        loadAtDrop = 0;
        current = 0;
        frames = 0;
        window = now;
    }

    Baseline baseline() {
        return new Baseline(port.point, mac, usualRate, activeWindows > 0);
    }

    void restore(Baseline baseline, Settings settings) {
        usualRate = baseline.usualRate;
        activeWindows = Math.max(activeWindows, baseline.active ? 1 : 0);
        setLearnt(settings);
    }

    private void setLearnt(Settings settings) {
        learnt = Math.max(1, Math.min(settings.learntCeiling, HEADROOM * usualRate / settings.sustainedRate()));
    }

    void count(double weight, long now) {
        if (frames++ == 0) {
            firstAt = now;
        }
        current += weight;
        lastSeen = now;
    }

    /** Starts afresh, so that what a rule now stops is not held against the rest of its traffic. */
    void forget(long mark) {
        current = 0;
        previous = 0;
        faded = 0;
        evidenceFrom = mark;
    }

    /** The signal that has reached this multiple of its threshold, or null. */
    Signal reached(double factor, Settings settings) {
        if (burst() >= settings.threshold * learnt * factor) {
            return Signal.BURST;
        }
        return sustained() >= settings.sustainedThreshold * learnt * factor ? Signal.SUSTAINED : null;
    }

    /** The larger of the two counts, as a share of its threshold. */
    double load(Settings settings) {
        return Math.max(burst() / settings.threshold, sustained() / settings.sustainedThreshold) / learnt;
    }

    double burst() {
        return current + previous;
    }

    double sustained() {
        return faded + current;
    }

    double slope() {
        return current - previous;
    }

    /** Frames a second, since its first in this window or the one before. */
    double rate(long now) {
        return (frames + previousFrames) * 1000.0 / Math.max(1, now - (previousFrames > 0 ? previousFirstAt : firstAt));
    }

    /** By how much its baseline and its limit together multiply the thresholds. */
    double scale() {
        return learnt / cost;
    }

    int frames() {
        return frames;
    }

    boolean isKnown() {
        return mac != STRANGERS;
    }

    /** Counts are in flows again, whatever a limit made each of them count as. */
    ObjectNode toJson(Settings settings) {
        return Json.object()
                .put("port", port.point.toString())
                .put("mac", isKnown() ? Addresses.format(MacAddress.valueOf(mac)) : null)
                .put("load", Math.round(load(settings) * 100) / 100.0)
                .put("burst", Math.round(burst() / cost))
                .put("threshold", Math.round(settings.threshold * scale()))
                .put("sustained", Math.round(sustained() / cost))
                .put("sustainedThreshold", Math.round(settings.sustainedThreshold * scale()))
                .put("usualRate", Math.round(usualRate / cost * 100) / 100.0)
                .put("mitigation", mitigation == null ? null : Long.toString(mitigation.id));
    }
}

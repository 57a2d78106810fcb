package org.bulkhead.dosguard.mitigation;

import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.SenderLoad;
import org.bulkhead.dosguard.detector.SenderCounts;
import org.onlab.packet.MacAddress;

/** What has thresholds of its own: a known device on a port, or all of the port's unknown devices together. */
@RequiredArgsConstructor
final class Sender extends SenderCounts {
    /** In place of a MAC address. */
    static final long UNKNOWN_DEVICES = -1;

    final int id;
    final EdgePort port;
    final long mac;

    Mitigation mitigation;
    /** The samples before this mark are not used for its next signature. */
    long evidenceFrom;
    /** What its latest flow counted as, under the limits. */
    double cost = 1;

    long lastSeen;
    long activeWindows;

    void advance(long window, DosguardSettings settings) {
        // An attack must not become the baseline. Under observeOnly, all traffic is taken for legitimate.
        advance(window, mitigation == null || settings.observeOnly, settings);
    }

    SenderBaseline baseline() {
        return new SenderBaseline(port.point, mac, usualRate(), activeWindows > 0);
    }

    void restore(SenderBaseline baseline, DosguardSettings settings) {
        setUsualRate(baseline.usualRate, settings);
        activeWindows = Math.max(activeWindows, baseline.active ? 1 : 0);
    }

    /** Clears the counts, so that what a rule now stops does not count against the rest of its traffic. */
    void reset(long mark) {
        clearCounts();
        evidenceFrom = mark;
    }

    /** By how much its baseline and its limit together multiply the thresholds. */
    double scale() {
        return baselineFactor() / cost;
    }

    boolean isKnown() {
        return mac != UNKNOWN_DEVICES;
    }

    /** Counts are in flows again, whatever weight a limit gave each of them. */
    SenderLoad snapshot(DosguardSettings settings) {
        return new SenderLoad(
                port.point,
                isKnown() ? Optional.of(MacAddress.valueOf(mac)) : Optional.empty(),
                Math.round(load(settings) * 100) / 100.0,
                Math.round(burst() / cost),
                Math.round(settings.threshold * scale()),
                Math.round(sustained() / cost),
                Math.round(settings.sustainedThreshold * scale()),
                Math.round(usualRate() / cost * 100) / 100.0,
                Optional.ofNullable(mitigation).map(active -> Long.toString(active.id)));
    }
}

package org.bulkhead.analyser.fwoffload;

import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.table.BypassEntry;

/** What one policy achieved with one table, and what it used. */
@RequiredArgsConstructor
final class PolicyScore {
    final String name;
    final int table;
    double bytes;
    long flows;

    private int entries;
    private int peak;
    private long changed;
    private double entryMicros;

    void occupy(int change, long now) {
        entryMicros += (double) entries * (now - changed);
        changed = now;
        entries += change;
        peak = Math.max(peak, entries);
    }

    OffloadReport.PolicyResult result(TraceTotals totals) {
        int peakRules = peak * BypassEntry.RULES;
        return new OffloadReport.PolicyResult(
                name,
                ratio(bytes, totals.bytes),
                ratio(flows, totals.flows),
                Math.min(ratio(entryMicros * BypassEntry.RULES, totals.micros()), peakRules),
                peakRules);
    }

    private static double ratio(double part, double whole) {
        return whole == 0 ? 0 : Math.round(part / whole * 1e6) / 1e6;
    }
}

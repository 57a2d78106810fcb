package org.bulkhead.analyser.fwoffload;

import com.fasterxml.jackson.databind.node.ObjectNode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.table.BypassEntry;
import org.bulkhead.runtime.api.Json;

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

    ObjectNode toJson(TraceTotals totals) {
        return Json.object()
                .put("name", name)
                .put("offloadedByteShare", ratio(bytes, totals.bytes))
                .put("offloadedFlowShare", ratio(flows, totals.flows))
                .put(
                        "meanOccupancy",
                        Math.min(ratio(entryMicros * BypassEntry.RULES, totals.micros()), peak * BypassEntry.RULES))
                .put("peakOccupancy", peak * BypassEntry.RULES);
    }

    private static double ratio(double part, double whole) {
        return whole == 0 ? 0 : Math.round(part / whole * 1e6) / 1e6;
    }
}

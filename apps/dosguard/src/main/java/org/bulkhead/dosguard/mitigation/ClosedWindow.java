package org.bulkhead.dosguard.mitigation;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.DosguardStatus;

/** A window's counts, with the highest counts of any sender, from which a replay suggests thresholds. */
public final class ClosedWindow {
    public final DosguardStatus.Window counts;
    public final double burst;
    public final double sustained;
    /** The steepest rise of any sender, which is what the slope setting is compared with. */
    public final double rise;

    ClosedWindow(long start, int flows, int maximum, int slope, List<Sender> senders, DosguardSettings settings) {
        double load = highest(senders, sender -> sender.peakLoad(settings));
        counts = new DosguardStatus.Window(start, flows, maximum, slope, Math.round(load * 100) / 100.0);
        burst = highest(senders, Sender::burst);
        sustained = highest(senders, Sender::sustained);
        rise = highest(senders, Sender::slope);
    }

    private static double highest(List<Sender> senders, ToDoubleFunction<Sender> count) {
        return senders.stream().mapToDouble(count).max().orElse(0);
    }
}

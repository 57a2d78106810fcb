package org.bulkhead.dosguard.guard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.bulkhead.runtime.api.Json;

/** What one closed window saw. */
public final class Window {
    public final long start;
    public final int flows;
    /** The counter table's highest count of one port. The other columns rise with any popular server. */
    public final int maximum;
    /** The maximum less that of the window before. */
    public final int slope;
    /** The highest counts of any sender. */
    public final double burst;

    public final double sustained;
    /** The steepest rise of any sender, which is what the slope setting is compared with. */
    public final double rise;
    /** The highest share of a threshold that any sender reached. */
    public final double load;

    Window(long start, int flows, int maximum, int slope, List<Sender> senders, Settings settings) {
        this.start = start;
        this.flows = flows;
        this.maximum = maximum;
        this.slope = slope;
        burst = highest(senders, Sender::burst);
        sustained = highest(senders, Sender::sustained);
        rise = highest(senders, Sender::slope);
        load = highest(senders, sender -> Math.max(sender.load(settings), sender.loadAtDrop));
    }

    public ObjectNode toJson() {
        return Json.object()
                .put("start", Json.time(start))
                .put("flows", flows)
                .put("maximum", maximum)
                .put("slope", slope)
                .put("load", Math.round(load * 100) / 100.0);
    }

    private static double highest(List<Sender> senders, ToDoubleFunction<Sender> count) {
        return senders.stream().mapToDouble(count).max().orElse(0);
    }
}

package org.bulkhead.qosprobe.plan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.bulkhead.common.json.Input;
import org.bulkhead.common.json.Json;

/** How much traffic a run may ask for. These are the component's properties. */
public final class Limits {
    public static final Limits DEFAULT = new Limits(100_000, 7_200);

    public final int maxKbps;
    public final int maxSeconds;

    private Limits(int maxKbps, int maxSeconds) {
        this.maxKbps = maxKbps;
        this.maxSeconds = maxSeconds;
    }

    public static Limits read(Input properties) {
        return new Limits(
                properties.integerOr("maxKbps", DEFAULT.maxKbps, 1_000, 1_000_000),
                properties.integerOr("maxSeconds", DEFAULT.maxSeconds, 10, 86_400));
    }

    public ObjectNode toJson() {
        return Json.object().put("maxKbps", maxKbps).put("maxSeconds", maxSeconds);
    }
}

package org.bulkhead.isolation.api;

import java.util.Map;
import org.bulkhead.northbound.api.Input;

/** The tunables, read from the component's properties. */
public final class IsolationSettings {
    public static final IsolationSettings DEFAULTS = new IsolationSettings(Map.of());

    public final int idleSeconds;
    public final int connectionQuota;
    /** 0 when unknown. */
    public final int tableCapacity;
    /** 0 when grants never follow a device to another port. */
    public final int moveSeconds;

    public final int devicesPerPort;
    public final boolean dropSynFin;
    public final boolean tuneOnos;

    /** Throws a problem that names the first value out of range. */
    public IsolationSettings(Map<String, String> properties) {
        Input input = Input.of(properties);
        // Below two polls of a switch, a busy connection would look idle.
        idleSeconds = read(input.field("idleSeconds"), 10, 86_400, 30);
        connectionQuota = read(input.field("connectionQuota"), 1, 1_000_000, 2_000);
        tableCapacity = read(input.field("tableCapacity"), 0, Integer.MAX_VALUE, 0);
        moveSeconds = read(input.field("moveSeconds"), 0, 86_400, 300);
        devicesPerPort = read(input.field("devicesPerPort"), 1, 100_000, 256);
        dropSynFin = input.field("dropSynFin").optional(Input::bool).orElse(false);
        tuneOnos = input.field("tuneOnos").optional(Input::bool).orElse(true);
    }

    private static int read(Input input, int min, int max, int otherwise) {
        return input.optional(value -> value.integer(min, max)).orElse(otherwise);
    }
}

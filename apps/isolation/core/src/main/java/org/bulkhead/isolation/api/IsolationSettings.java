package org.bulkhead.isolation.api;

import java.util.Locale;
import java.util.Map;
import org.bulkhead.northbound.api.UserInput;

/** The tunables, read from the component's properties. */
public final class IsolationSettings {
    public static final IsolationSettings DEFAULTS = new IsolationSettings(Map.of());

    public enum PipelineType {
        /** Each connection gets flows when its first packet reaches the controller. */
        EXACT,
        /** Each permit gets flows in advance, where the switches at both ends can track connections. */
        CONNTRACK;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum RoutingMode {
        /** By the model that has lately been the best for each link. */
        FORECAST,
        /** By a plain moving average. */
        EWMA,
        /** Shortest paths, whatever their load. */
        STATIC;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final int idleSeconds;
    public final int connectionQuota;
    /** 0 when unknown. */
    public final int tableCapacity;
    /** 0 when grants never follow a device to another port. */
    public final int moveSeconds;

    /** 0 when grants follow a device only if its port goes down. */
    public final int roamSeconds;

    public final int devicesPerPort;
    public final PipelineType pipeline;
    /** For each switch. */
    public final int copiesPerSecond;

    public final RoutingMode routing;
    public final int snapshotSeconds;
    /** The load from which a link counts as busy. */
    public final int balanceFromKbps;

    public final boolean keepFlowsWhenStopped;
    public final boolean tuneOnos;

    /** Throws an {@code ApiException} that names the first value out of range. */
    public IsolationSettings(Map<String, String> properties) {
        UserInput input = UserInput.of(properties);
        // Below two polls of a switch, a busy connection would look idle.
        idleSeconds = input.integerOr("idleSeconds", 30, 10, 86_400);
        connectionQuota = input.integerOr("connectionQuota", 2_000, 1, 1_000_000);
        tableCapacity = input.integerOr("tableCapacity", 0, 0, Integer.MAX_VALUE);
        moveSeconds = input.integerOr("moveSeconds", 300, 0, 86_400);
        roamSeconds = input.integerOr("roamSeconds", 60, 0, 86_400);
        devicesPerPort = input.integerOr("devicesPerPort", 256, 1, 100_000);
        pipeline = input.field("pipeline")
                .optional(name -> name.oneOf(PipelineType.class))
                .orElse(PipelineType.CONNTRACK);
        copiesPerSecond = input.integerOr("copiesPerSecond", 5_000, 1, 1_000_000);
        routing = input.field("routing")
                .optional(name -> name.oneOf(RoutingMode.class))
                .orElse(RoutingMode.FORECAST);
        snapshotSeconds = input.integerOr("snapshotSeconds", 5, 2, 60);
        balanceFromKbps = input.integerOr("balanceFromKbps", 5_000, 1, Integer.MAX_VALUE);
        keepFlowsWhenStopped =
                input.field("keepFlowsWhenStopped").optional(UserInput::bool).orElse(false);
        tuneOnos = input.field("tuneOnos").optional(UserInput::bool).orElse(true);
    }
}

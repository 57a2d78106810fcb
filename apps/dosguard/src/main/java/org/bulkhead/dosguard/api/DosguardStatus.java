package org.bulkhead.dosguard.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;

/** The settings in force, warnings, and the latest windows. */
@RequiredArgsConstructor
public final class DosguardStatus {
    /** The counts of one window. */
    @RequiredArgsConstructor
    public static final class Window {
        @Timestamp
        public final long start;

        public final int flows;

        @JsonPropertyDescription("The counter table's highest count of one port")
        public final int maximum;

        @JsonPropertyDescription("The maximum less the one before")
        public final int slope;

        @JsonPropertyDescription("The highest share of a threshold that a sender reached")
        public final double load;

        private Window merge(Window other) {
            Window higher = maximum >= other.maximum ? this : other;
            return new Window(start, flows + other.flows, higher.maximum, higher.slope, Math.max(load, other.load));
        }
    }

    public final int mitigations;

    @JsonPropertyDescription("A table or the controller runs short")
    public final boolean pressure;

    public final DosguardSettings settings;

    @JsonPropertyDescription("New flows since the app started")
    public final long flows;

    @JsonPropertyDescription("Incidents ever recorded")
    public final long incidents;

    public final List<String> warnings;

    @JsonPropertyDescription("The latest 240, oldest first")
    public final List<Window> windows;

    /** All zeros before the first has closed. */
    public Window latestWindow() {
        return Iterables.getLast(windows, new Window(0, 0, 0, 0, 0));
    }

    /** Adds another node's status. Windows begin at the same times on every node. */
    public DosguardStatus merge(DosguardStatus other) {
        Map<Long, Window> byStart = new TreeMap<>();
        Iterables.concat(windows, other.windows).forEach(window -> byStart.merge(window.start, window, Window::merge));
        return new DosguardStatus(
                mitigations + other.mitigations,
                pressure || other.pressure,
                settings,
                flows + other.flows,
                incidents + other.incidents,
                ImmutableSet.copyOf(Iterables.concat(warnings, other.warnings)).asList(),
                List.copyOf(byStart.values()));
    }
}

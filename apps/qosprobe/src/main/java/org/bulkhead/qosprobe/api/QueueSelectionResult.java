package org.bulkhead.qosprobe.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.SwitchProfile;

/** What became of a stream that was sent to the second queue, in each of the two ways to select a queue. */
@RequiredArgsConstructor
public final class QueueSelectionResult {
    public final Effect setQueue;
    public final Effect dscp;

    public enum Effect {
        WORKS,
        IGNORED,
        DROPPED,
        REFUSED,
        UNCLEAR;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The way that works. set_queue is preferred, because it leaves the packet as it is. */
    public Optional<SwitchProfile.QueueSelection> way() {
        if (setQueue == Effect.WORKS) {
            return Optional.of(SwitchProfile.QueueSelection.SET_QUEUE);
        }
        return Optional.of(SwitchProfile.QueueSelection.DSCP).filter(any -> dscp == Effect.WORKS);
    }

    @JsonProperty
    Optional<String> used() {
        return way().map(way -> way.name().toLowerCase(Locale.ROOT));
    }
}

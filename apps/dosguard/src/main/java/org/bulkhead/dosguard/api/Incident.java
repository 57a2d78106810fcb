package org.bulkhead.dosguard.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import lombok.Builder;
import lombok.RequiredArgsConstructor;
import lombok.With;
import org.onosproject.net.ConnectPoint;

/**
 * The record of one mitigation, while it lasts and afterwards. It is stored as REST shows it, with times in ISO 8601.
 */
@Builder(toBuilder = true)
public final class Incident {
    public enum Action {
        METER,
        DROP;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What a rule does with the frames that it matches. */
    public enum Effect {
        DROP,
        /** Sends them to the controller through the mitigation's meter. */
        METER,
        /** Sends them to the controller, as an exception to a wider rule. */
        SPARE;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One of a mitigation's rules on its switch. */
    @RequiredArgsConstructor
    public static final class Rule {
        public final Effect effect;
        public final int priority;
        public final Map<String, Object> match;

        @With
        @JsonInclude(JsonInclude.Include.NON_ABSENT)
        @JsonPropertyDescription("While active: whether the switch has confirmed it")
        public final Optional<Boolean> installed;
    }

    public final String id;
    public final ConnectPoint port;
    public final Action action;
    public final FloodSignal signal;

    @JsonPropertyDescription("Only recorded, under observeOnly")
    public final boolean observed;

    public final boolean active;
    public final String started;
    public final Optional<String> dropped;

    @JsonPropertyDescription("When it ends if the flood has stopped")
    public final Optional<String> expires;

    public final Optional<String> ended;
    public final Optional<String> endedBy;

    @JsonPropertyDescription("The port's drops in a row; 0 for a meter")
    public final int offence;

    public final long holdSeconds;

    @JsonPropertyDescription("Flows a second at the latest step")
    public final long rate;

    @JsonPropertyDescription("The signal's count then")
    public final long count;

    @JsonPropertyDescription("The signal's threshold then")
    public final long threshold;

    @JsonPropertyDescription("Dropped so far")
    public final long packets;

    @JsonPropertyDescription("The header values that it matches; an absent field is a wildcard")
    public final List<Map<String, Object>> fields;

    @JsonPropertyDescription("The headers of some of the flood's frames")
    public final List<Map<String, Object>> samples;

    @With
    public final List<Rule> rules;
}

package org.bulkhead.qosprobe.api;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import lombok.RequiredArgsConstructor;

/** What a run found. Each finding implies a verdict: pass, fail or inconclusive. */
@RequiredArgsConstructor
public enum ProbeFinding {
    AS_PROMISED("pass"),
    IGNORES_QUEUES("fail"),
    WRONG_SHARES("fail"),
    BROKEN_GUARANTEE("fail"),
    NO_METERS("fail"),
    INACCURATE("fail"),
    TOO_SLOW("fail"),
    TOO_SMALL("fail"),
    NOT_FORWARDING("fail"),
    UNSATURATED("inconclusive"),
    NO_BOTTLENECK("inconclusive"),
    /** A host or the controller was late, as on a busy machine. */
    DISTURBED("inconclusive"),
    SCATTERED("inconclusive"),
    NEVER_FULL("inconclusive"),
    RULE_REFUSED("inconclusive"),
    AGENT_FAILED("inconclusive"),
    AGENT_LOST("inconclusive"),
    SWITCH_LOST("inconclusive"),
    CANCELLED("inconclusive"),
    INTERRUPTED("inconclusive");

    public final String verdict;

    /** Whether a trial that ended with this finding is worth repeating. */
    public boolean isTransient() {
        return this == UNSATURATED || this == DISTURBED || this == AGENT_FAILED;
    }

    /** The reason is a format. Its numbers are written the same in every locale. */
    public ProbeVerdict because(String reason, Object... values) {
        return new ProbeVerdict(this, String.format(Locale.ROOT, reason, values));
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}

package org.bulkhead.fwoffload.policy;

import org.bulkhead.common.Problem;
import org.bulkhead.fwoffload.learn.Learner;
import org.bulkhead.fwoffload.table.OffloadPolicy;
import org.bulkhead.fwoffload.table.OffloadPolicy.Signal;
import org.bulkhead.fwoffload.table.Settings;

/** Makes the policy that the settings name. */
public final class Policies {
    private Policies() {}

    public static OffloadPolicy create(Settings settings, Learner learner) {
        switch (settings.policy) {
            case DURATION:
                return (record, signal, room, now) ->
                        signal == Signal.COUNTED && now - record.started >= settings.durationMillis;
            case BYTES:
            case ADAPTIVE:
                return (record, signal, room, now) -> record.bytes() > settings.thresholdBytes;
            case BASELINE:
                return (record, signal, room, now) -> signal == Signal.SAMPLED;
            default:
                throw Problem.invalid("policy", settings.policy + " is not available yet");
        }
    }
}

package org.bulkhead.fwoffload.policy;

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
                return (record, signal, room, now) -> record.bytes() > settings.thresholdBytes;
            case BASELINE:
                return (record, signal, room, now) -> signal == Signal.SAMPLED;
            case SAMPLE_PLUS:
                return new SamplePlus(settings.idleMillis);
            case FIRST_PACKET:
                // Asked once at the start, and again when a connection wakes whose bypass fell idle.
                return (record, signal, room, now) ->
                        (signal == Signal.ACCEPTED || record.offloads() > 0) && learner.predictsElephant(record);
            case ADAPTIVE:
                return new Adaptive(settings, learner);
            default:
                throw new AssertionError(settings.policy);
        }
    }
}

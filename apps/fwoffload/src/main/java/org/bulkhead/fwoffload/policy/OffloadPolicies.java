package org.bulkhead.fwoffload.policy;

import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.learn.ElephantLearner;
import org.bulkhead.fwoffload.table.OffloadPolicy;
import org.bulkhead.fwoffload.table.OffloadPolicy.Signal;

/** Makes the policy that the settings name. */
public final class OffloadPolicies {
    private OffloadPolicies() {}

    public static OffloadPolicy create(OffloadSettings settings, ElephantLearner learner) {
        switch (settings.policy) {
            case DURATION:
                return (record, signal, space, now) ->
                        signal == Signal.COUNTED && now - record.started >= settings.durationMillis;
            case BYTES:
                return (record, signal, space, now) -> record.bytes() > settings.thresholdBytes;
            case BASELINE:
                return (record, signal, space, now) -> signal == Signal.SAMPLED;
            case SAMPLE_PLUS:
                return new SamplePlusPolicy(settings.idleMillis);
            case FIRST_PACKET:
                // Asked once at the start, and again when a connection wakes whose bypass fell idle.
                return (record, signal, space, now) ->
                        (signal == Signal.ACCEPTED || record.offloads() > 0) && learner.predictsElephant(record);
            case COUPON:
                CouponCollector collector = new CouponCollector();
                return (record, signal, space, now) ->
                        signal == Signal.SAMPLED && collector.draw(record.connection.hashCode(), now);
            case ADAPTIVE:
                return new AdaptivePolicy(settings, learner);
            default:
                throw new AssertionError(settings.policy);
        }
    }
}

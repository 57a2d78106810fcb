package org.bulkhead.qosprobe.plan;

import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.meter.MeterId;

/** What the rule under test does to a packet before it sends it on. */
@FunctionalInterface
public interface QosAction {
    QosAction NONE = treatment -> {};

    void addTo(TrafficTreatment.Builder treatment);

    static QosAction queue(int number) {
        return treatment -> treatment.setQueue(number);
    }

    static QosAction dscp(int value) {
        return treatment -> treatment.setIpDscp((byte) value);
    }

    static QosAction meter(MeterId meter) {
        return treatment -> treatment.meter(meter);
    }

    default QosAction and(QosAction other) {
        return treatment -> {
            addTo(treatment);
            other.addTo(treatment);
        };
    }
}

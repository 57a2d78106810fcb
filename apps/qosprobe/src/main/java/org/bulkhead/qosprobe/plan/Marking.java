package org.bulkhead.qosprobe.plan;

import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.meter.MeterId;

/** What the rule under test does to a packet before it sends it on. */
@FunctionalInterface
public interface Marking {
    Marking NONE = treatment -> {};

    void addTo(TrafficTreatment.Builder treatment);

    static Marking queue(int number) {
        return treatment -> treatment.setQueue(number);
    }

    static Marking dscp(int value) {
        return treatment -> treatment.setIpDscp((byte) value);
    }

    static Marking meter(MeterId meter) {
        return treatment -> treatment.meter(meter);
    }

    default Marking and(Marking other) {
        return treatment -> {
            addTo(treatment);
            other.addTo(treatment);
        };
    }
}

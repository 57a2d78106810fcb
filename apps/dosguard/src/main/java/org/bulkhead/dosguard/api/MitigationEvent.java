package org.bulkhead.dosguard.api;

import org.onosproject.event.AbstractEvent;

/** A change to a mitigation. The subject is its incident as it stood then. */
public final class MitigationEvent extends AbstractEvent<MitigationEvent.Type, Incident> {
    public enum Type {
        MITIGATION_STARTED,
        /** A meter has become a drop, or a drop covers more. */
        MITIGATION_UPDATED,
        MITIGATION_ENDED
    }

    public MitigationEvent(Type type, Incident incident) {
        super(type, incident);
    }
}

package org.bulkhead.qosprobe.api;

import org.onosproject.event.AbstractEvent;

/** A change to a run or to a switch's profile. Its type says which of them the subject is. */
public final class ProbeEvent extends AbstractEvent<ProbeEvent.Type, Object> {
    public enum Type {
        RUN_STARTED,
        /** With any verdict. Its traffic and its rules are gone. */
        RUN_ENDED,
        PROFILE_UPDATED,
        PROFILE_REMOVED
    }

    public ProbeEvent(Type type, Object subject) {
        super(type, subject);
    }

    public ProbeRun run() {
        return (ProbeRun) subject();
    }

    public ProbeProfile profile() {
        return (ProbeProfile) subject();
    }
}

package org.bulkhead.isolation.api;

import org.onosproject.event.AbstractEvent;

/** A change to a grant, a binding or a live connection. Its type says which of them the subject is. */
public final class IsolationEvent extends AbstractEvent<IsolationEvent.Type, Object> {
    public enum Type {
        GRANT_ADDED,
        /** It has a new end. */
        GRANT_UPDATED,
        GRANT_REMOVED,
        BINDING_ADDED,
        /** The device has moved, or its addresses have changed. */
        BINDING_UPDATED,
        BINDING_REMOVED,
        /** The switches track it, or have confirmed its flows. A change from one to the other is no event. */
        CONNECTION_ADDED,
        /** It has lost its flows, for good or until its next packet. */
        CONNECTION_REMOVED
    }

    public IsolationEvent(Type type, Object subject) {
        super(type, subject);
    }

    public Grant grant() {
        return (Grant) subject();
    }

    public Binding binding() {
        return (Binding) subject();
    }

    public LiveConnection connection() {
        return (LiveConnection) subject();
    }
}

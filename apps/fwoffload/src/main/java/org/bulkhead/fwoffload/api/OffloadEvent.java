package org.bulkhead.fwoffload.api;

import org.onosproject.event.AbstractEvent;

/** A change to a bypass or to a firewall. Its type says which of them the subject is. */
public final class OffloadEvent extends AbstractEvent<OffloadEvent.Type, Object> {
    public enum Type {
        /** The switches have confirmed the connection's bypass. */
        OFFLOAD_ADDED,
        /** The connection's {@code lastReturn} says why. */
        OFFLOAD_REMOVED,
        FIREWALL_UP,
        FIREWALL_DOWN
    }

    public OffloadEvent(Type type, Object subject) {
        super(type, subject);
    }

    public InspectedConnection connection() {
        return (InspectedConnection) subject();
    }

    /** The firewall's name. */
    public String firewall() {
        return (String) subject();
    }
}

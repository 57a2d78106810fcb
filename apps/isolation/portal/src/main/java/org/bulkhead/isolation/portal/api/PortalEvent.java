package org.bulkhead.isolation.portal.api;

import org.onosproject.event.AbstractEvent;

/** A change to a session or to a request for approval. Its type says which of them the subject is. */
public final class PortalEvent extends AbstractEvent<PortalEvent.Type, Object> {
    public enum Type {
        SESSION_OPENED,
        /** By signing out, by expiry, or because its user has lost the right to sign in. */
        SESSION_CLOSED,
        REQUEST_OPENED,
        /** The request's state says how. */
        REQUEST_CLOSED
    }

    public PortalEvent(Type type, Object subject) {
        super(type, subject);
    }

    public SessionInfo session() {
        return (SessionInfo) subject();
    }

    public AccessRequest request() {
        return (AccessRequest) subject();
    }
}

package org.bulkhead.isolation.portal.api;

import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Timestamp;

/** A user who is signed in on one device, in one browser. */
@RequiredArgsConstructor
public final class SessionInfo {
    public final String user;
    public final String binding;
    public final String browser;

    @Timestamp
    public final long created;

    @Timestamp
    public final long lastSeen;
}

package org.bulkhead.isolation.portal.access;

import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.api.IsoTime;
import org.bulkhead.isolation.portal.api.SessionInfo;

/** A user signed in on one device. Its id is a hash of the cookie, so what is stored signs nobody in. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class PortalSession {
    public final String id;
    public final String user;
    public final String binding;
    /** Such as "Firefox on Linux", from the User-Agent. It only helps a user tell devices apart. */
    public final String browser;

    @IsoTime
    public final long created;

    @IsoTime
    public final long lastSeen;

    PortalSession seenAt(long now) {
        return new PortalSession(id, user, binding, browser, created, now);
    }

    public SessionInfo info() {
        return new SessionInfo(user, binding, browser, created, lastSeen);
    }
}

package org.bulkhead.isolation.portal.access;

import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import lombok.With;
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

    @With(AccessLevel.PACKAGE)
    @IsoTime
    public final long lastSeen;

    /** When the user last showed their credentials in this browser, or 0. */
    @With(AccessLevel.PACKAGE)
    final long authenticated;

    /** When they last showed a second factor, or 0. */
    @With(AccessLevel.PACKAGE)
    final long secondFactor;

    public SessionInfo info() {
        return new SessionInfo(user, binding, browser, created, lastSeen);
    }
}

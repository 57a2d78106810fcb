package org.bulkhead.isolation.portal.api;

import lombok.RequiredArgsConstructor;

/** Whether the user had a session, a grant or an open request to end. */
@RequiredArgsConstructor
public final class SignOutResult {
    public final String name;
    public final boolean wasSignedIn;
}

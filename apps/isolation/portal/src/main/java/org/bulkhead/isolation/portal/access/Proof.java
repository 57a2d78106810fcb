package org.bulkhead.isolation.portal.access;

import lombok.RequiredArgsConstructor;

/** What a person has shown of themselves at a sign-in, and when. */
@RequiredArgsConstructor
final class Proof {
    /** A device that signs in by itself shows nothing of who sits at it. */
    static final Proof NONE = new Proof(0, false);

    final long time;
    final boolean secondFactor;
}

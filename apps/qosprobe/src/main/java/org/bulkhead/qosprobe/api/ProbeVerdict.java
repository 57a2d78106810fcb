package org.bulkhead.qosprobe.api;

import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;

/** A finding, and its reason in a sentence. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class ProbeVerdict {
    public final ProbeFinding finding;
    public final String reason;
}

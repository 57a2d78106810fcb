package org.bulkhead.qosprobe.analysis;

import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;

/** A finding, and its reason in a sentence. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class ProbeVerdict {
    public final ProbeFinding finding;
    public final String reason;

    /** For throwing, when the trial cannot go on. */
    public Stop stop() {
        return new Stop(this);
    }

    /** Ends a trial early. */
    public static final class Stop extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public final transient ProbeVerdict verdict;

        private Stop(ProbeVerdict verdict) {
            super(verdict.reason, null, false, false);
            this.verdict = verdict;
        }
    }
}

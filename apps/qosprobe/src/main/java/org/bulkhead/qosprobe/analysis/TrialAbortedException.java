package org.bulkhead.qosprobe.analysis;

import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeVerdict;

/** Ends a trial early, with the verdict that says why. */
public final class TrialAbortedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public final transient ProbeVerdict verdict;

    public TrialAbortedException(ProbeFinding finding, String format, Object... values) {
        this(finding.because(format, values));
    }

    public TrialAbortedException(ProbeVerdict verdict) {
        super(verdict.reason, null, false, false);
        this.verdict = verdict;
    }
}

package org.bulkhead.ops.doctor;

import java.util.Locale;
import lombok.RequiredArgsConstructor;

/** Something wrong with a deployment, and how to fix it. */
@RequiredArgsConstructor
public final class DoctorFinding {
    /** A problem defeats a protection now. A warning weakens one, or could not be ruled out. */
    public enum Severity {
        PROBLEM,
        WARNING,
        OK;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final DoctorCheck check;
    public final Severity severity;
    /** What it is about: a switch, an account, an app or a setting. */
    public final String subject;

    public final String message;
    public final String remedy;

    static DoctorFinding problem(DoctorCheck check, Object subject, String message, String remedy) {
        return new DoctorFinding(check, Severity.PROBLEM, subject.toString(), message, remedy);
    }

    static DoctorFinding warning(DoctorCheck check, Object subject, String message, String remedy) {
        return new DoctorFinding(check, Severity.WARNING, subject.toString(), message, remedy);
    }
}

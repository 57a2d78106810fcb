package org.bulkhead.common.ops.doctor;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.bulkhead.common.json.Json;

/** Something wrong with a deployment, and how to mend it. */
public final class Finding {
    public final Check check;
    /** A problem defeats a protection now. A warning weakens one, or could not be ruled out. */
    public final boolean isProblem;
    /** What it is about: a switch, an account, an app or a setting. */
    public final String subject;

    public final String message;
    public final String remedy;

    private Finding(Check check, boolean isProblem, String subject, String message, String remedy) {
        this.check = check;
        this.isProblem = isProblem;
        this.subject = subject;
        this.message = message;
        this.remedy = remedy;
    }

    static Finding problem(Check check, Object subject, String message, String remedy) {
        return new Finding(check, true, subject.toString(), message, remedy);
    }

    static Finding warning(Check check, Object subject, String message, String remedy) {
        return new Finding(check, false, subject.toString(), message, remedy);
    }

    ObjectNode toJson() {
        return Json.object()
                .put("check", check.toString())
                .put("severity", isProblem ? "problem" : "warning")
                .put("subject", subject)
                .put("message", message)
                .put("remedy", remedy);
    }
}

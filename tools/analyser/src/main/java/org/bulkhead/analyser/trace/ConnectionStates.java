package org.bulkhead.analyser.trace;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bulkhead.net.api.FlowRecord.Outcome;

/** What Zeek's and Argus's states say of whether a connection came about. */
final class ConnectionStates {
    private static final Set<String> ANSWERED =
            Set.of("SF", "S1", "S2", "S3", "RSTO", "RSTR", "CON", "EST", "FIN", "CLO", "ACC");
    private static final Set<String> FAILED = Set.of("S0", "REJ", "RSTOS0", "SH", "INT", "REQ");

    /** Argus's TCP flags for each direction, such as FSPA_FSPA. */
    private static final Pattern FLAGS = Pattern.compile("([A-Z78]*)_([A-Z78]*)");

    private ConnectionStates() {}

    static Outcome outcome(String state) {
        Matcher flags = FLAGS.matcher(state);
        if (!flags.matches()) {
            return ANSWERED.contains(state)
                    ? Outcome.ANSWERED
                    : FAILED.contains(state) ? Outcome.FAILED : Outcome.UNKNOWN;
        }
        // A refusal has the flags R and A alone.
        if (flags.group(2).matches(".*[SPF].*")) {
            return Outcome.ANSWERED;
        }
        return flags.group(1).contains("S") ? Outcome.FAILED : Outcome.UNKNOWN;
    }
}

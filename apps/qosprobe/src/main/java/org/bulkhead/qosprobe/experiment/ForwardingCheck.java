package org.bulkhead.qosprobe.experiment;

import org.bulkhead.qosprobe.analysis.EchoMeasurement;
import org.bulkhead.qosprobe.analysis.TrialAbortedException;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.plan.ProbeTask;

/** Times when a rule starts to forward, with a stream of datagrams that the switch drops until then. */
final class ForwardingCheck {
    /** The stream begins this long before its rule is sent, to show that nothing else lets it through. */
    static final int LEAD_MILLIS = 150;

    private static final int MOST = 2_000;

    private ForwardingCheck() {}

    static void add(ProbeTask task, int number, int afterMillis, int everyMillis) {
        task.addStream(number, afterMillis, MOST, everyMillis, true);
    }

    /** A stream that only checks whether its rule forwards at all. */
    static void addControl(ProbeTask task, int number) {
        add(task, number, 0, 2);
    }

    /** Loss counts against the rule under test only if another rule did forward. */
    static void requirePath(EchoMeasurement control) {
        if (control.loss() == 1) {
            throw new TrialAbortedException(
                    ProbeFinding.DISTURBED, "No datagram came back from the sink, so the path itself does not work.");
        }
    }

    /** When the rule began to forward. */
    static double firstForwarded(EchoMeasurement stream) {
        if (stream.loss() == 1) {
            throw new TrialAbortedException(
                    ProbeFinding.NOT_FORWARDING,
                    "The switch confirmed a rule and, seconds later, still did not forward by it.");
        }
        return stream.firstThrough();
    }

    /** The same, for a stream that must have started before its rule was installed. */
    static double forwardingStart(EchoMeasurement stream) {
        if (!stream.firstWasLost()) {
            throw new TrialAbortedException(
                    ProbeFinding.DISTURBED, "The source began to send only after the rule was in force.");
        }
        return firstForwarded(stream);
    }
}

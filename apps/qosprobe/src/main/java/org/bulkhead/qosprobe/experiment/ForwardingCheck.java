package org.bulkhead.qosprobe.experiment;

import org.bulkhead.qosprobe.analysis.EchoMeasurement;
import org.bulkhead.qosprobe.analysis.ProbeFinding;
import org.bulkhead.qosprobe.plan.ProbeTask;

/** A stream of a datagram every millisecond, which the switch drops until its rule is in force. */
final class ForwardingCheck {
    /** The stream begins this long before its rule is sent, to show that nothing else lets it through. */
    static final int LEAD_MILLIS = 150;

    private static final int MOST = 2_000;

    private ForwardingCheck() {}

    static void add(ProbeTask task, int number, int afterMillis, int everyMillis) {
        task.addStream(number, afterMillis, MOST, everyMillis, true);
    }

    /** One that only asks whether a rule forwards at all. */
    static void addControl(ProbeTask task, int number) {
        add(task, number, 0, 2);
    }

    /** Silence blames the rule under test only if another rule did forward. */
    static void requirePath(EchoMeasurement control) {
        if (control.loss() == 1) {
            throw ProbeFinding.DISTURBED
                    .because("No datagram came back from the sink, so the path itself does not work.")
                    .stop();
        }
    }

    /** When the rule began to forward. */
    static double firstForwarded(EchoMeasurement stream) {
        if (stream.loss() == 1) {
            throw ProbeFinding.NOT_FORWARDING
                    .because("The switch confirmed a rule and, seconds later, still did not forward by it.")
                    .stop();
        }
        return stream.firstThrough();
    }

    /** The same, for a stream that must have been knocking already. */
    static double forwardingStart(EchoMeasurement stream) {
        if (!stream.firstWasLost()) {
            throw ProbeFinding.DISTURBED
                    .because("The source began to send only after the rule was in force.")
                    .stop();
        }
        return firstForwarded(stream);
    }
}

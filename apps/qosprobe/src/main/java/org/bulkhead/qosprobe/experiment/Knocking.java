package org.bulkhead.qosprobe.experiment;

import org.bulkhead.qosprobe.analysis.Echoes;
import org.bulkhead.qosprobe.analysis.Finding;
import org.bulkhead.qosprobe.plan.Task;

/** A stream of a datagram every millisecond, which the switch drops until its rule is in force. */
final class Knocking {
    /** The stream begins this long before its rule is sent, to show that nothing else lets it through. */
    static final int LEAD_MILLIS = 150;

    private static final int MOST = 2_000;

    private Knocking() {}

    static void add(Task task, int number, int afterMillis, int everyMillis) {
        task.addStream(number, afterMillis, MOST, everyMillis, true);
    }

    /** One that only asks whether a rule forwards at all. */
    static void addControl(Task task, int number) {
        add(task, number, 0, 2);
    }

    /** Silence blames the rule under test only if another rule did forward. */
    static void requirePath(Echoes control) {
        if (control.loss() == 1) {
            throw Finding.DISTURBED
                    .because("No datagram came back from the sink, so the path itself does not work.")
                    .stop();
        }
    }

    /** When the rule began to forward. */
    static double opened(Echoes stream) {
        if (stream.loss() == 1) {
            throw Finding.NOT_FORWARDING
                    .because("The switch confirmed a rule and, seconds later, still did not forward by it.")
                    .stop();
        }
        return stream.firstThrough();
    }

    /** The same, for a stream that must have been knocking already. */
    static double timed(Echoes stream) {
        if (!stream.firstWasLost()) {
            throw Finding.DISTURBED
                    .because("The source began to send only after the rule was in force.")
                    .stop();
        }
        return opened(stream);
    }
}

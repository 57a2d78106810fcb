package org.bulkhead.qosprobe.experiment;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import org.bulkhead.qosprobe.analysis.TrialAbortedException;
import org.bulkhead.qosprobe.analysis.TrialRecording;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.plan.ProbeRules;
import org.bulkhead.qosprobe.plan.ProbeTask;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.meter.MeterId;

/**
 * The switches, the agents and the clock of one run. Times are milliseconds on the controller's steady clock.
 * Whatever waits throws {@link TrialAbortedException} once the run is cancelled, or an agent or a switch is lost.
 */
public interface Testbed {
    double now();

    void sleepUntil(double time);

    ProbeTask newTask(int seconds, int stepMillis);

    ProbeRules rules(ProbeTask task);

    /** Adds rules or replaces them, and returns after the barrier replies. */
    Confirmation offer(List<FlowRule> rules);

    /** The same for rules that the trial cannot do without. Gives the time of the last barrier reply. */
    default double install(List<FlowRule> rules) {
        Confirmation answer = offer(rules);
        if (answer.tableFull || !answer.refused.isEmpty()) {
            String cause = answer.tableFull ? "has a full table" : "refused one of the experiment's rules";
            throw new TrialAbortedException(ProbeFinding.RULE_REFUSED, "A switch on the route %s.", cause);
        }
        return answer.time;
    }

    /** A meter on the tested switch until the run ends, unless the switch has none to give. */
    Optional<MeterId> meter(int kbps);

    /**
     * The cookies of all rules in the tested switch's table 0, from the switch itself. Only this is sure to show a
     * refusal: ONOS misses an error that it handles after the barrier reply.
     */
    List<Long> readTable();

    /** Returns once the sink listens, with the time a moment later at which the source begins. */
    double start(ProbeTask task);

    /** Waits for both agents to finish the task. */
    TrialRecording collect();

    /** Stops the traffic and removes the rules. Never throws. */
    void clear();

    /** How the switches answered a batch. */
    @RequiredArgsConstructor
    final class Confirmation {
        public final double time;
        public final Set<FlowRule> refused;
        /** Whether a switch on the route has said so since the last clearing. */
        public final boolean tableFull;
    }
}

package org.bulkhead.qosprobe.experiment;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.qosprobe.analysis.Finding;
import org.bulkhead.qosprobe.analysis.Recording;
import org.bulkhead.qosprobe.plan.Rules;
import org.bulkhead.qosprobe.plan.Task;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.meter.MeterId;

/**
 * The switches, the agents and the clock, as one run has them. Times are milliseconds on the controller's steady clock.
 * Whatever waits throws {@link Verdict.Stop} once the run is cancelled, or an agent or a switch is lost.
 */
public interface Rig {
    double now();

    void sleepUntil(double time);

    Task newTask(int seconds, int stepMillis);

    Rules rules(Task task);

    /** Adds rules or replaces them, and returns after the barrier replies. */
    Confirmation offer(List<FlowRule> rules);

    /** The same for rules that the trial cannot do without. Gives the time of the last barrier reply. */
    default double install(List<FlowRule> rules) {
        Confirmation answer = offer(rules);
        if (!answer.refused.isEmpty()) {
            DeviceId device = answer.refused.iterator().next().deviceId();
            String cause = answer.tableFull ? "its table is full" : "it gave another error than a full table";
            throw Finding.RULE_REFUSED
                    .because("%s refused one of the experiment's rules: %s.", device, cause)
                    .stop();
        }
        return answer.time;
    }

    /** A meter on the tested switch until the run ends, unless the switch has none to give. */
    Optional<MeterId> meter(int kbps);

    /** How many rules the tested switch says that its table 0 holds. */
    int countRules();

    /** Returns once the sink listens, with the time a moment later at which the source begins. */
    double start(Task task);

    /** Waits for both agents to finish the task. */
    Recording collect();

    /** Stops the traffic and removes the rules. Never throws. */
    void clear();

    /** How the switches answered a batch. */
    final class Confirmation {
        public final double time;
        public final Set<FlowRule> refused;
        public final boolean tableFull;

        public Confirmation(double time, Set<FlowRule> refused, boolean tableFull) {
            this.time = time;
            this.refused = Set.copyOf(refused);
            this.tableFull = tableFull;
        }
    }
}

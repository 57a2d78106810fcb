package org.bulkhead.qosprobe.experiment;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.bulkhead.qosprobe.analysis.ProbeVerdict;
import org.bulkhead.qosprobe.analysis.TrialStatistics;
import org.bulkhead.qosprobe.plan.RunPlan;
import org.bulkhead.runtime.api.Json;

/** Takes a procedure through its trials to a verdict. */
public final class ExperimentRunner {
    /** Spoilt trials are repeated only this often in a run, and are listed, so that no fault hides behind them. */
    private static final int REPETITIONS = 2;

    private static final int PREPARATION_SECONDS = 4;

    private final RunPlan request;
    private final ExperimentProcedure procedure;
    private final TrialStatistics trials = new TrialStatistics();
    private final List<String> discarded = new ArrayList<>();
    private final ObjectNode prepared = Json.object();

    /** Hears of each step: what it is, the part of the run that lies before it and after it, and its likely length. */
    public interface Progress {
        void step(String activity, double from, double to, int seconds);
    }

    public ExperimentRunner(RunPlan request) {
        this.request = request;
        procedure = ExperimentProcedure.of(request);
    }

    public ProbeVerdict run(Testbed testbed, Progress progress) {
        int before = request.experiment.usesQueues() ? PREPARATION_SECONDS : 0;
        int each = procedure.seconds() + 1;
        double all = before + request.trials * each;
        try {
            progress.step(before > 0 ? "finding out how a queue is selected" : "preparing", 0, before / all, before);
            prepared.setAll(attempt(testbed, procedure::prepare));
            while (trials.size() < request.trials) {
                double done = before + trials.size() * each;
                progress.step(
                        "trial " + (trials.size() + 1) + " of " + request.trials,
                        done / all,
                        (done + each) / all,
                        each);
                trials.add(attempt(testbed, procedure::trial));
            }
            return procedure.evaluate(trials);
        } catch (ProbeVerdict.Stop stop) {
            return stop.verdict;
        }
    }

    /** The figures of the trials that were completed. */
    public ObjectNode summary() {
        ObjectNode json = prepared.deepCopy();
        json.set("discarded", Json.strings(discarded));
        return json.set("metrics", trials.metrics());
    }

    /** Their series, raw and averaged. */
    public ObjectNode details() {
        ObjectNode json = Json.object();
        json.set("axis", procedure.axis().toJson());
        json.set("plots", trials.plots());
        return json.set("trials", trials.raw());
    }

    private <T> T attempt(Testbed testbed, Function<Testbed, T> step) {
        while (true) {
            try {
                return step.apply(testbed);
            } catch (ProbeVerdict.Stop stop) {
                if (!stop.verdict.finding.isTransient() || discarded.size() == REPETITIONS) {
                    throw stop;
                }
                discarded.add(stop.verdict.reason);
            } finally {
                testbed.clear();
            }
        }
    }
}

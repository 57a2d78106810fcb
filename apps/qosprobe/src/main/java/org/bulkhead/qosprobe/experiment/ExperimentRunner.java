package org.bulkhead.qosprobe.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.bulkhead.qosprobe.analysis.TrialAbortedException;
import org.bulkhead.qosprobe.analysis.TrialStatistics;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.ProbeVerdict;
import org.bulkhead.qosprobe.api.QueueSelectionResult;
import org.bulkhead.qosprobe.plan.RunPlan;

/** Runs an experiment's trials, repeats the disturbed ones, and evaluates them. */
public final class ExperimentRunner {
    /** Repetitions are limited and listed, so that they cannot hide a fault. */
    private static final int REPETITIONS = 2;

    private static final int PREPARATION_SECONDS = 4;

    private final RunPlan request;
    private final ExperimentProcedure procedure;
    private final TrialStatistics trials = new TrialStatistics();
    private final List<String> discarded = new ArrayList<>();
    private Optional<QueueSelectionResult> queueSelection = Optional.empty();

    /** Is told of each step: its name, the run's progress at its start and its end, and its expected length. */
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
            queueSelection = attempt(testbed, procedure::prepare);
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
        } catch (TrialAbortedException stop) {
            return stop.verdict;
        }
    }

    /** The run with the figures and series of the trials that were completed. */
    public ProbeRun addResults(ProbeRun run) {
        return run.toBuilder()
                .queueSelection(queueSelection.orElse(null))
                .discarded(List.copyOf(discarded))
                .metrics(trials.metrics())
                .axis(procedure.axis())
                .plots(trials.plots())
                .trials(trials.results())
                .build();
    }

    private <T> T attempt(Testbed testbed, Function<Testbed, T> step) {
        while (true) {
            try {
                return step.apply(testbed);
            } catch (TrialAbortedException stop) {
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
